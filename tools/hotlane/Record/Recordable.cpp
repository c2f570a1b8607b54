// Reads LLVM's block address map and its pseudo-probes.

#include "Record/Recordable.h"
#include "llvm/ProfileData/SampleProf.h"
#include "llvm/Support/MD5.h"

using namespace llvm;
using namespace llvm::object;
using namespace hotlane;

Expected<std::unique_ptr<Recordable>>
Recordable::open(ArrayRef<const ElfFile *> Files) {
  auto With = [&](StringRef Section) -> const ElfFile * {
    auto *Found = find_if(Files, [&](const ElfFile *File) {
      return !sectionOf(*File, Section).empty();
    });
    return Found == Files.end() ? nullptr : *Found;
  };
  const ElfFile *Mapped = With(".llvm_bb_addr_map"),
                *Probed = With(".pseudo_probe"), *Symbols = With(".symtab"),
                *Code = With(".text");
  if (!Mapped || !Probed)
    return nullptr;
  if (!Symbols)
    return createStringError(
        "it is stripped: name its debug file with --binary");
  if (!Code)
    return createStringError(
        "only its debug file was found: name the program too with --binary");
  auto Result = std::make_unique<Recordable>();
  Result->readText(*Code);
  if (Error Failure =
          joinErrors(Result->Machine.create(Code->makeTriple()),
                     joinErrors(Result->readMaps(*Mapped),
                                Result->readProbes(*Probed, *Symbols))))
    return Failure;
  return Result;
}

void Recordable::readText(const ElfFile &File) {
  for (ELFSectionRef Section : File.sections())
    if (Section.isText())
      Texts.push_back(
          {Section.getAddress(), Section.getOffset(),
           arrayRefFromStringRef(
               expectedToOptional(Section.getContents()).value_or(""))});
}

Error Recordable::readMaps(const ElfFile &File) {
  if (Error Failure = File.readBBAddrMap(std::nullopt, &Odds).moveInto(Maps))
    return Failure;
  for (auto [Function, Map] : enumerate(Maps))
    // The linker leaves the address of a function that it dropped at 0.
    if (Odds[Function].FeatEnable.BrProb && Map.getNumBBEntries() &&
        Map.getFunctionAddress() &&
        Entries.try_emplace(Map.getFunctionAddress(), Function).second)
      for (const Block &B : blocksOf(Function))
        if (B.Start < B.End)
          Blocks.push_back(B);
  llvm::sort(Blocks,
             [](const Block &A, const Block &B) { return A.Start < B.Start; });
  return Error::success();
}

/// Probes are placed from a symbol, which the decoder knows only by name, and
/// static functions share names. So each name gets a made-up address, and its
/// records are dealt out in order to the functions that have it.
Error Recordable::readProbes(const ElfFile &File, const ElfFile &Symbols) {
  constexpr unsigned OffsetBits = 32;
  std::map<StringRef, std::set<uint64_t>> Starts;
  for (ELFSymbolRef Symbol : Symbols.symbols())
    if (auto Address = expectedToOptional(Symbol.getAddress());
        Address && Symbol.getELFType() == ELF::STT_FUNC) {
      StringRef Name = expectedToOptional(Symbol.getName()).value_or("");
      Starts[Name].insert(*Address);
      Names.try_emplace(*Address, Name);
    }
  MCPseudoProbeDecoder::Uint64Map MadeUp;
  MCPseudoProbeDecoder::Uint64Set Known;
  std::vector<std::set<uint64_t> *> Left = {nullptr};
  for (auto &[Name, Addresses] : Starts) {
    MadeUp[MD5Hash(Name)] = Left.size() << OffsetBits;
    Known.insert_range(std::array{
        MD5Hash(Name), MD5Hash(Name.split('.').first),
        MD5Hash(sampleprof::FunctionSamples::getCanonicalFnName(Name))});
    Left.push_back(&Addresses);
  }
  StringRef Described = sectionOf(File, ".pseudo_probe_desc"),
            Placed = sectionOf(File, ".pseudo_probe");
  if (!Probes.buildGUID2FuncDescMap(Described.bytes_begin(),
                                    Described.size()) ||
      !Probes.buildAddress2ProbeMap(Placed.bytes_begin(), Placed.size(), Known,
                                    MadeUp))
    return createStringError("its probes are damaged");

  for (const auto &Function : Probes.getDummyInlineRoot().getChildren()) {
    std::optional<uint64_t> Start;
    for (SmallVector Work = {&Function}; !Work.empty();) {
      const MCDecodedPseudoProbeInlineTree *Node = Work.pop_back_val();
      append_range(Work, make_pointer_range(Node->getChildren()));
      for (const MCDecodedPseudoProbe &Probe : Node->getProbes()) {
        uint64_t Name = Probe.getAddress() >> OffsetBits;
        if (!Start && Name && Name < Left.size() && !Left[Name]->empty())
          Start = Left[Name]->extract(Left[Name]->begin()).value();
        if (Start)
          ProbesAt.emplace(*Start + Lo_32(Probe.getAddress()), &Probe);
      }
    }
  }
  return Error::success();
}

uint64_t Recordable::addressOf(uint64_t FileOffset) const {
  for (const Text &T : Texts)
    if (FileOffset - T.FileOffset < T.Bytes.size())
      return T.Address + FileOffset - T.FileOffset;
  return 0;
}

ArrayRef<Recordable::Block> Recordable::blocksIn(uint64_t First,
                                                 uint64_t Last) const {
  ArrayRef<Block> Rest = Blocks;
  Rest = {partition_point(Rest, [&](const Block &B) { return B.End <= First; }),
          Rest.end()};
  return Rest.take_while([&](const Block &B) { return B.Start <= Last; });
}

std::optional<unsigned> Recordable::functionAt(uint64_t Entry) const {
  auto Found = Entries.find(Entry);
  return Found == Entries.end() ? std::nullopt : std::optional(Found->second);
}

StringRef Recordable::nameOf(unsigned Function) const {
  return sampleprof::FunctionSamples::getCanonicalFnName(
      Names.lookup(Maps[Function].getFunctionAddress()));
}

std::vector<Recordable::Block> Recordable::blocksOf(unsigned Function) const {
  std::vector<Block> Own;
  for (const auto &Part : Maps[Function].getBBRanges())
    for (const auto &Entry : Part.BBEntries) {
      uint64_t Start = Part.BaseAddress + Entry.Offset;
      Own.push_back(
          {Start, Start + Entry.Size, Function, unsigned(Own.size())});
    }
  return Own;
}

TimedFunction Recordable::graphOf(unsigned Function) const {
  TimedFunction F;
  DenseMap<uint64_t, unsigned> IndexOfId;
  for (const auto &Part : Maps[Function].getBBRanges())
    for (const auto &Entry : Part.BBEntries) {
      IndexOfId[Entry.ID] = F.Blocks.size();
      F.Blocks.emplace_back().JumpsIndirectly = Entry.hasIndirectBranch();
    }
  for (auto [B, Entry] : zip(F.Blocks, Odds[Function].BBEntries))
    for (const auto &Arm : Entry.Successors)
      if (IndexOfId.contains(Arm.ID))
        B.Arms.push_back({IndexOfId[Arm.ID], 1.0 * Arm.Prob.getNumerator() /
                                                 Arm.Prob.getDenominator()});
  return F;
}

static Slot slotAfter(const MCInst &Inst, const MCInstrInfo &Info) {
  const MCInstrDesc &Kind = Info.get(Inst.getOpcode());
  StringRef Name = Info.getName(Inst.getOpcode());
  if (Kind.isCall())
    return Slot::AfterCall;
  if (any_of(std::array{"DIV", "SQRT", "LOCK", "XCHG", "XADD", "REP_", "FENCE",
                        "SYSCALL", "RDTSC"},
             [&](StringRef Part) { return Name.contains(Part); }))
    return Slot::AfterSlow;
  return Kind.mayLoad()    ? Slot::AfterLoad
         : Kind.mayStore() ? Slot::AfterStore
                           : Slot::AfterOther;
}

std::vector<Recordable::Instruction>
Recordable::instructionsOf(const Block &B) const {
  auto In = find_if(Texts, [&](const Text &T) {
    return B.Start >= T.Address && B.End <= T.Address + T.Bytes.size();
  });
  std::vector<Instruction> Found;
  Slot Kind = Slot::Head;
  for (uint64_t At = B.Start; In != Texts.end() && At < B.End;) {
    MCInst Inst;
    uint64_t Size = Machine.decode(In->Bytes.drop_front(At - In->Address), At,
                                   Inst),
             Target = 0;
    Found.push_back({At, Kind, std::nullopt});
    if (!Size)
      break;
    bool Calls = Machine.Analysis->isCall(Inst);
    if ((Calls || Machine.Analysis->isBranch(Inst)) &&
        Machine.Analysis->evaluateBranch(Inst, At, Size, Target) &&
        (Calls || (functionAt(Target) != B.Function &&
                   !Machine.Analysis->isConditionalBranch(Inst))))
      Found.back().Callee = functionAt(Target);
    Kind = slotAfter(Inst, *Machine.Instructions);
    if (At == B.Start && (Kind == Slot::AfterOther || Kind == Slot::AfterStore))
      Kind = Slot::AfterHead;
    At += Size;
  }
  return Found;
}
