// Plants faults in machine code, and expects the checker to name each. Sound
// rewrites of the same code stand beside them, and must pass.

#include "hotlane/Verify/Verify.h"
#include "llvm/CodeGen/MIRParser/MIRParser.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace hotlane;

namespace {

/// Each pair is a text and what replaces its first occurrence.
using Edits = std::initializer_list<std::pair<StringRef, StringRef>>;

/// A machine function `f`, which is parsed anew for each list of edits.
class Subject {
public:
  Subject(StringRef TripleName, StringRef Body, StringRef Fields = "")
      : Text(("--- |\n"
              "  define void @f() {\n  entry:\n    br label %label\n"
              "  label:\n    ret void\n  }\n"
              "  @address = global ptr blockaddress(@f, %label)\n"
              "  declare void @g()\n...\n---\nname: f\n" +
              Fields + "\nbody: |" + Body)
                 .str()) {
    InitializeAllTargetInfos();
    InitializeAllTargets();
    InitializeAllTargetMCs();
    Triple Target(TripleName);
    std::string Unused;
    TM.reset(TargetRegistry::lookupTarget(Target, Unused)
                 ->createTargetMachine(Target, "", "", {}, std::nullopt));
    M = parser(Text)->parseIRModule();
    MMI = std::make_unique<MachineModuleInfo>(TM.get());
  }

  std::string flow(Edits Changes) { return compare(snapshotFlow, Changes); }
  std::string values(Edits Changes) { return compare(snapshotValues, Changes); }
  std::string unwinding(Edits Changes) {
    return verdict(checkUnwinding(parse(Changes)));
  }

private:
  static std::string verdict(Expected<std::string> Outcome) {
    return Outcome ? *Outcome : "fault: " + toString(Outcome.takeError());
  }

  std::string compare(ScopedCheck::Taker &Take, Edits Changes) {
    std::unique_ptr<Snapshot> Before = Take(parse({}));
    return verdict(Before->compare(parse(Changes)));
  }

  std::unique_ptr<MIRParser> parser(StringRef Source) {
    return createMIRParser(MemoryBuffer::getMemBufferCopy(Source), Context);
  }

  const MachineFunction &parse(Edits Changes) {
    std::string Source = Text;
    for (auto [From, To] : Changes)
      Source.replace(Source.find(From), From.size(), To.str());
    Function &F = *M->getFunction("f");
    MMI->deleteMachineFunctionFor(F);
    auto Parser = parser(Source);
    Parser->parseIRModule();
    if (Parser->parseMachineFunctions(*M, *MMI))
      reportFatalUsageError("the test's machine code is not valid");
    return *MMI->getMachineFunction(F);
  }

  std::string Text;
  LLVMContext Context;
  std::unique_ptr<TargetMachine> TM;
  std::unique_ptr<Module> M;
  std::unique_ptr<MachineModuleInfo> MMI;
};

constexpr StringLiteral X86 = "x86_64-linux-gnu", Arm = "aarch64-linux-gnu";
const std::string SameFlow = "same flow, 0 instructions copied";
const std::string OneRewritten = "same values, 1 blocks rewritten";

std::string reaches(StringRef Was, StringRef Is) {
  return ("fault: a path that reached " + Was + " now reaches " + Is).str();
}

std::string sees(int Block, StringRef Reader, StringRef Reg) {
  return ("fault: in bb." + Twine(Block) + ", " + Reader +
          " sees a changed value in " + Reg)
      .str();
}

TEST(Flow, Diamond) {
  Subject F(X86, R"(
  bb.0:
    JCC_1 %bb.2, 12, implicit $eflags
  bb.1:
    $eax = MOV32ri 1
    JMP_1 %bb.3
  bb.2:
    $eax = NOT32r $eax
  bb.3:
    RET64 $eax
)");
  StringRef Less = "JCC_1 %bb.2, 12, implicit $eflags", Jump = "JMP_1 %bb.3";
  EXPECT_EQ(F.flow({{Less, "JCC_1 %bb.1, 13, implicit $eflags\n"
                           "    JMP_1 %bb.2"}}),
            SameFlow);
  EXPECT_EQ(F.flow({{Jump, "RET64 $eax"}}), "same flow, 1 instructions copied");

  // `greater` is not the inverse of `less`.
  EXPECT_EQ(F.flow({{Less, "JCC_1 %bb.1, 15, implicit $eflags\n"
                           "    JMP_1 %bb.2"}}),
            reaches("MOV32ri in bb.1", "NOT32r in bb.2"));
  EXPECT_EQ(F.flow({{Jump, "RET64 $eax"},
                    {"NOT32r $eax", "NOT32r $eax\n    RET64 $eax"}}),
            "fault: a block was left with no way in");
  EXPECT_EQ(F.flow({{Jump, ""}}), reaches("RET64 in bb.3", "NOT32r in bb.2"));
  EXPECT_EQ(F.flow({{Jump, "RET64 $ecx"}}),
            reaches("RET64 in bb.3", "a different RET64 in bb.1"));
  EXPECT_EQ(F.flow({{"$eax = NOT32r $eax", ""}}),
            reaches("NOT32r in bb.2", "RET64 in bb.3"));
  EXPECT_EQ(F.flow({{Less, "JMP_1 %bb.0"}}),
            reaches("NOT32r in bb.2", "an empty endless loop"));
}

TEST(Flow, TwoBranchesOnOneCompare) {
  Subject F(X86, R"(
  bb.0:
    JCC_1 %bb.2, 5, implicit $eflags
    JCC_1 %bb.2, 10, implicit $eflags
  bb.1:
    RET64
  bb.2:
    TRAP
)");
  StringRef Parity = "JCC_1 %bb.2, 10, implicit $eflags";
  EXPECT_EQ(F.flow({{Parity, "JCC_1 %bb.1, 11, implicit $eflags\n"
                             "    JMP_1 %bb.2"}}),
            SameFlow);
  EXPECT_EQ(F.flow({{Parity, ""}}), reaches("TRAP in bb.2", "RET64 in bb.1"));
}

TEST(Flow, LoopCopiedOntoItself) {
  Subject F(X86, R"(
  bb.0:
    $eax = DEC32r $eax, implicit-def $eflags
    JCC_1 %bb.0, 5, implicit $eflags
  bb.1:
    RET64
)");
  std::pair<StringRef, StringRef> Copy = {
      "JCC_1 %bb.0, 5, implicit $eflags",
      "JCC_1 %bb.1, 4, implicit $eflags\n  bb.2:\n"
      "    $eax = DEC32r $eax, implicit-def $eflags\n"
      "    JCC_1 %bb.0, 5, implicit $eflags"};
  EXPECT_EQ(F.flow({Copy}), "same flow, 1 instructions copied");
  EXPECT_EQ(F.flow({Copy, {"JCC_1 %bb.1, 4, implicit $eflags", ""}}),
            reaches("RET64 in bb.1", "DEC32r in bb.1"));
}

TEST(Flow, SideEntries) {
  Subject F(X86, R"(
  bb.0:
    successors: %bb.1, %bb.2
    JMP64m $noreg, 8, $rax, %jump-table.0, $noreg
  bb.1:
    EH_LABEL <mcsymbol call>
    RET64
  bb.2:
    JMP_1 %bb.1
  bb.3 (landing-pad):
    EH_LABEL <mcsymbol pad>
    JMP_1 %bb.5
  bb.4 (ir-block-address-taken %ir-block.label):
    NOOP
  bb.5:
    TRAP
)",
            "jumpTable: {kind: block-address, entries: "
            "[{id: 0, blocks: ['%bb.1', '%bb.2']}]}");
  EXPECT_EQ(F.flow({{"'%bb.2'", "'%bb.1'"}}), SameFlow);
  EXPECT_EQ(F.flow({{"JMP_1 %bb.1", "JMP_1 %bb.5"}}),
            reaches("EH_LABEL in bb.1", "TRAP in bb.5"));
  EXPECT_EQ(F.flow({{"%bb.1, %bb.2", "%bb.1"}}),
            reaches("JMP64m in bb.0", "a different JMP64m in bb.0"));
  EXPECT_EQ(F.flow({{"JMP_1 %bb.5", ""}}),
            reaches("TRAP in bb.5", "NOOP in bb.4"));
  EXPECT_EQ(F.flow({{" (ir-block-address-taken %ir-block.label)", ""}}),
            "fault: the way into NOOP in bb.4 is gone");
  EXPECT_EQ(F.flow({{"JMP_1 %bb.1", "EH_LABEL <mcsymbol call>\n    RET64"}}),
            "fault: EH_LABEL in bb.2 must not be copied");
}

TEST(Flow, AArch64Branches) {
  Subject F(Arm, R"(
  bb.0:
    TBZW $w0, 3, %bb.3
  bb.1:
    Bcc 8, %bb.3, implicit $nzcv
  bb.2:
    BRK 1
  bb.3:
    RET undef $lr
)");
  StringRef Bit = "TBZW $w0, 3, %bb.3", Higher = "Bcc 8, %bb.3, implicit $nzcv";
  EXPECT_EQ(F.flow({{Bit, "TBNZW $w0, 3, %bb.1\n    B %bb.3"},
                    {Higher, "Bcc 9, %bb.2, implicit $nzcv\n    B %bb.3"}}),
            SameFlow);
  for (StringRef Wrong : {"TBNZW $w0, 3, %bb.3", "TBZW $w0, 2, %bb.3",
                          "TBZW $w1, 3, %bb.3", "CBZW $w0, %bb.3"})
    EXPECT_EQ(F.flow({{Bit, Wrong}}).substr(0, 6), "fault:") << Wrong.str();
  EXPECT_EQ(F.flow({{"Bcc 8", "Bcc 2"}}),
            reaches("BRK in bb.2", "RET in bb.3"));
}

/// Zeroes a register, then runs \p Next.
std::string zeroed(StringRef Reg, StringRef Next) {
  bool Vector = Reg.starts_with("$xmm");
  return (Reg + (Vector ? " = XORPSrr" : " = XOR32rr") + " undef " + Reg +
          ", undef " + Reg + (Vector ? "" : ", implicit-def dead $eflags") +
          "\n    " + Next)
      .str();
}

TEST(Values, Zeroing) {
  Subject F(X86, R"(
  bb.0:
    CMP32rr $edi, $esi, implicit-def $eflags
    $al = SETCCr 4, implicit $eflags
    $xmm0 = CVTSI2SDrr $edi
  bb.1:
    MOV8mr $rdx, 1, $noreg, 0, $noreg, $al
    RET64 $xmm0, $xmm1
)");
  auto Before = [&](StringRef Next, StringRef Reg) {
    return F.values({{Next, zeroed(Reg, Next)}});
  };
  EXPECT_EQ(Before("CMP32rr", "$eax"), OneRewritten);
  EXPECT_EQ(Before("$xmm0 =", "$xmm0"), OneRewritten);
  EXPECT_EQ(Before("$al =", "$eax"), sees(0, "SETCCr", "EFLAGS"));
  EXPECT_EQ(Before("CMP32rr", "$edx"), sees(1, "MOV8mr", "RDX"));
  EXPECT_EQ(Before("$xmm0 =", "$xmm1"), sees(1, "RET64", "XMM1"));
  // The caller's register, which this function did not save.
  EXPECT_EQ(Before("CMP32rr", "$ebx"), sees(1, "RET64", "RBX"));
  EXPECT_EQ(F.values({{"SETCCr 4", "SETCCr 5"}}),
            "fault: in bb.0, SETCCr stands where SETCCr stood");
}

TEST(Values, WideningRoundALoop) {
  Subject F(X86, R"(
  bb.0:
    MOV8mr $rdi, 1, $noreg, 0, $noreg, $ch
    MOV64mr $rdi, 1, $noreg, 0, $noreg, $r8
    $al = MOV8rm $rsi, 1, $noreg, 0, $noreg
    $cl = MOV8rr $al
    $r8w = MOV16ri 7
    $dl = MOV8rr $cl, implicit-def $edx
    $edx = INC32r $edx, implicit-def $eflags
    JCC_1 %bb.0, 5, implicit $eflags
  bb.1:
    RET64 $al
)");
  EXPECT_EQ(F.values({{"$al = MOV8rm", "$eax = MOVZX32rm8"}}), OneRewritten);
  EXPECT_EQ(F.values({{"$dl = MOV8rr $cl, implicit-def $edx",
                       "$edx = MOV32rr $ecx"}}),
            OneRewritten);
  EXPECT_EQ(F.values({{"$cl = MOV8rr", "$ecx = MOVZX32rr8"}}),
            sees(0, "MOV8mr", "RCX"));
  EXPECT_EQ(F.values({{"$r8w = MOV16ri", "$r8d = MOV32ri"}}),
            sees(0, "MOV64mr", "R8"));
  EXPECT_EQ(F.values({{"$al = MOV8rm", "$eax = MOVZX32rm16"}}),
            "fault: in bb.0, MOVZX32rm16 stands where MOV8rm stood");
}

TEST(Values, MoveFromAnUndefinedRegister) {
  auto Verdict = [](StringRef Input) {
    return Subject(X86, ("\n  bb.0:\n    $eax = MOVZX32rr8 " + Input +
                         "\n    RET64 $eax\n")
                            .str())
        .values({{"$eax", zeroed("$ecx", "$eax")}});
  };
  EXPECT_EQ(Verdict("undef $cl"), OneRewritten);
  EXPECT_EQ(Verdict("$cl"), sees(0, "RET64", "RAX"));
}

TEST(Values, AsmGotoSkipsTheRestOfItsBlock) {
  Subject F(X86, R"(
  bb.0:
    successors: %bb.1, %bb.2
    $al = MOV8ri 1
    INLINEASM_BR &"", 1, 13, %bb.2
    $eax = MOV32ri 2
  bb.1:
    RET64 $eax
  bb.2 (inlineasm-br-indirect-target):
    RET64 $eax
)");
  EXPECT_EQ(F.values({{"$al = MOV8ri", "$eax = MOV32ri"}}),
            sees(2, "RET64", "RAX"));
}

TEST(Values, UndefReadsCallsAndPads) {
  Subject F(X86, R"(
  bb.0:
    successors: %bb.1, %bb.2
    $xmm0 = VCVTSI2SDrr undef $xmm3, $edi
    $xmm1 = VCVTSI2SDrr_Int $xmm4, $edi
    CALL64pcrel32 @g, csr_64, implicit $rsp, implicit $xmm0, implicit $xmm1
    $ebx = SBB32rr undef $ebx, undef $ebx, implicit-def $eflags, implicit $eflags
  bb.1:
    TRAP
  bb.2 (landing-pad):
    PUSH64r $rbx, implicit-def $rsp, implicit $rsp
)");
  EXPECT_EQ(F.values({{"undef $xmm3", "undef $xmm15"}}), OneRewritten);
  EXPECT_EQ(F.values({{", undef $ebx", ", undef $ecx"}}),
            sees(0, "SBB32rr", "an operand"));
  EXPECT_EQ(F.values({{"$xmm4", "$xmm15"}}),
            sees(0, "VCVTSI2SDrr_Int", "XMM15"));
  EXPECT_EQ(F.values({{"CALL", zeroed("$xmm1", "CALL")}}),
            sees(0, "CALL64pcrel32", "XMM1"));
  EXPECT_EQ(F.values({{"CALL", zeroed("$ebx", "CALL")}}),
            sees(2, "PUSH64r", "RBX"));
}

TEST(Unwinding, BlockBehindAnEpilogue) {
  Subject F(X86, R"(
  bb.0:
    frame-setup PUSH64r $rbx, implicit-def $rsp, implicit $rsp
    frame-setup CFI_INSTRUCTION def_cfa_offset 16
    CFI_INSTRUCTION offset $rbx, -16
    JCC_1 %bb.2, 4, implicit $eflags
  bb.1:
    CFI_INSTRUCTION remember_state
    $rbx = frame-destroy POP64r implicit-def $rsp, implicit $rsp
    frame-destroy CFI_INSTRUCTION def_cfa_offset 8
    frame-destroy CFI_INSTRUCTION restore $rbx
    RET64
  bb.2:
    CFI_INSTRUCTION restore_state
    TRAP
)");
  const std::string Fault = "fault: the unwind table is wrong for bb.2";
  EXPECT_EQ(F.unwinding({}), "unwind table follows the flow");
  EXPECT_EQ(F.unwinding({{"CFI_INSTRUCTION restore_state", ""}}), Fault);
  EXPECT_EQ(F.unwinding({{"restore_state", "def_cfa_offset 16"}}), Fault);
  EXPECT_EQ(F.unwinding({{"JCC", "CFI_INSTRUCTION escape 0x0f, 0x00\n    JCC"},
                         {"restore $rbx", "def_cfa_offset 16"},
                         {"restore_state", "def_cfa_offset 16"}}),
            Fault);
}

} // namespace
