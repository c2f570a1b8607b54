#include "Run/Counts.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace hotlane;

void Tally::add(uint64_t Address, const DecodedInstruction &Inst,
                const AddressCounts &Seen, const Code &Contents) {
  Instructions += Seen.Executed;
  CacheMisses += Seen.CacheMisses;
  if (Inst.Kind == DecodedInstruction::Nop)
    Nops += Seen.Executed;
  if (Inst.Kind == DecodedInstruction::Jump)
    Jumps += Seen.Executed;
  for (auto [Target, Count] : Seen.Transfers) {
    // Valgrind runs a repeated string instruction as a loop round itself.
    if (Inst.Kind == DecodedInstruction::Other && Target == Address)
      Instructions -= std::min(Count, Seen.Executed);
    if (Inst.Kind == DecodedInstruction::Conditional && Target == Inst.Target)
      Conditional += Count;
    if (Inst.Kind == DecodedInstruction::Indirect &&
        !Contents.isCallTarget(Target))
      Indirect += Count;
  }
}

Expected<Counts> hotlane::addUp(const Trace &Traced, StringRef OnlyFunction) {
  Counts Result;
  bool Found = false;
  for (const TracedFile &File : Traced.Files) {
    const Code &Contents = *File.Contents;
    Result.Files.emplace(sys::path::filename(File.Path));
    Result.TextBytes += Contents.textBytes();
    std::optional<StringRef> Wanted = Contents.findFunction(OnlyFunction);
    Found |= Wanted.has_value();
    for (const auto &[Address, Seen] : File.Counts) {
      std::optional<DecodedInstruction> Inst = Contents.decode(Address);
      if (!Inst || (!OnlyFunction.empty() && Inst->Function != Wanted))
        continue;
      Result.Total.add(Address, *Inst, Seen, Contents);
      Result.Functions[Inst->Function.str()].add(Address, *Inst, Seen,
                                                 Contents);
    }
  }
  if (!OnlyFunction.empty() && !Found)
    return createStringError("no function has the (mangled) name '" +
                             OnlyFunction + "'. Was it inlined?");
  return Result;
}
