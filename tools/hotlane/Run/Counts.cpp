#include "Run/Counts.h"

using namespace llvm;
using namespace hotlane;

static void add(Tally &Sum, const DecodedInstruction &Inst,
                const AddressCounts &Seen, const Code &Contents) {
  Sum.Instructions += Seen.Executed;
  if (Inst.Kind == DecodedInstruction::Nop)
    Sum.Nops += Seen.Executed;
  if (Inst.Kind == DecodedInstruction::Jump)
    Sum.Jumps += Seen.Executed;
  for (auto [Target, Count] : Seen.Transfers) {
    if (Inst.Kind == DecodedInstruction::Conditional && Target == Inst.Target)
      Sum.Conditional += Count;
    if (Inst.Kind == DecodedInstruction::Indirect &&
        !Contents.isCallTarget(Target))
      Sum.Indirect += Count;
  }
}

Expected<Counts> hotlane::addUp(const Trace &Traced, StringRef OnlyFunction) {
  Counts Result;
  bool Found = false;
  for (const TracedFile &File : Traced.Files) {
    const Code &Contents = *File.Contents;
    Result.TextBytes += Contents.textBytes();
    std::optional<StringRef> Wanted = Contents.findFunction(OnlyFunction);
    Found |= Wanted.has_value();
    for (const auto &[Address, Seen] : File.Counts) {
      std::optional<DecodedInstruction> Inst = Contents.decode(Address);
      if (!Inst || (!OnlyFunction.empty() && Inst->Function != Wanted))
        continue;
      add(Result.Total, *Inst, Seen, Contents);
      add(Result.Functions[Inst->Function.str()], *Inst, Seen, Contents);
    }
  }
  if (!OnlyFunction.empty() && !Found)
    return createStringError("no function has the (mangled) name '" +
                             OnlyFunction + "'. Was it inlined?");
  return Result;
}
