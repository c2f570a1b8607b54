#include "Run/Code.h"
#include "Run/Disassembler.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/Regex.h"
#include <map>

using namespace llvm;
using namespace llvm::object;
using namespace hotlane;

/// Drops what clang, gcc and BOLT add to the name of a split-off part.
static StringRef parentName(StringRef Symbol) {
  static const Regex Suffix("(\\.(cold|warm|eh|__part)(\\.[0-9]+)?)+$");
  SmallVector<StringRef> Match;
  if (Symbol.contains('.') && Suffix.match(Symbol, &Match))
    return Symbol.drop_back(Match[0].size());
  return Symbol;
}

namespace {

class ElfCode final : public Code {
public:
  explicit ElfCode(OwningBinary<Binary> File)
      : File(std::move(File)),
        Elf(*cast<ELFObjectFileBase>(this->File.getBinary())) {}

  Error read();

  uint64_t textBytes() const override;
  bool isStripped() const override { return Elf.symbols().empty(); }
  bool isDynamic() const override { return Dynamic; }
  std::optional<StringRef> findFunction(StringRef Symbol) const override;
  std::optional<DecodedInstruction> decode(uint64_t Address) const override;
  std::vector<std::vector<Extent>> extentsOf(StringRef Symbol) const override;
  bool isCallTarget(uint64_t Address) const override;
  std::string withoutDebugInfo() const override;

private:
  Error readSections();
  Error readSymbols();
  ArrayRef<uint8_t> bytesFrom(uint64_t Address) const;
  StringRef functionAt(uint64_t Address) const;

  /// The start of a function or of a split-off part.
  struct Start {
    StringRef Function;
    bool IsEntry;
    uint64_t Size;
  };

  OwningBinary<Binary> File;
  const ELFObjectFileBase &Elf;
  bool Dynamic = false;
  /// The name of the debug info section, inside the file's bytes.
  StringRef DebugInfoName;
  std::map<uint64_t, ArrayRef<uint8_t>> Text;
  std::map<uint64_t, Start> Starts;
  StringMap<StringRef> FunctionOfSymbol;
  StringMap<SmallVector<Extent, 1>> Extents;

  Disassembler Machine;
};

} // namespace

Error ElfCode::read() {
  if (Error Failure = Machine.create(Elf.makeTriple()))
    return Failure;
  if (Error Failure = readSections())
    return Failure;
  return readSymbols();
}

Error ElfCode::readSections() {
  for (SectionRef Section : Elf.sections()) {
    StringRef Name, Contents;
    if (Error Failure = Section.getName().moveInto(Name))
      return Failure;
    Dynamic |= Name == ".interp";
    if (Name == ".debug_info")
      DebugInfoName = Name;
    if (!Section.isText() || Name.starts_with(".plt") || Name == ".iplt")
      continue;
    if (Error Failure = Section.getContents().moveInto(Contents))
      return Failure;
    if (!Contents.empty())
      Text[Section.getAddress()] = arrayRefFromStringRef(Contents);
  }
  if (Text.empty())
    return createStringError("it has no text section");
  return Error::success();
}

Error ElfCode::readSymbols() {
  std::vector<std::tuple<uint64_t, StringRef, uint64_t>> Symbols;
  for (ELFSymbolRef Symbol :
       isStripped() ? Elf.getDynamicSymbolIterators() : Elf.symbols()) {
    StringRef Name;
    uint64_t Address = 0;
    if (Error Failure = Symbol.getName().moveInto(Name))
      return Failure;
    if (Error Failure = Symbol.getAddress().moveInto(Address))
      return Failure;
    // A split-off part's symbol may have no type.
    if (!bytesFrom(Address).empty() &&
        (Symbol.getELFType() == ELF::STT_FUNC || parentName(Name) != Name))
      Symbols.emplace_back(Address, Name, Symbol.getSize());
  }
  sort(Symbols);

  // Of the aliases at one address, the first in the alphabet names them all.
  for (auto [Address, Name, Size] : Symbols)
    if (parentName(Name) == Name) {
      auto Entry = Starts.try_emplace(Address, Start{Name, true, Size}).first;
      FunctionOfSymbol.try_emplace(Name, Entry->second.Function);
    }
  for (auto [Address, Name, Size] : Symbols)
    Extents[Name].push_back({Address, Address + Size});
  for (auto [Address, Name, Size] : Symbols)
    if (StringRef Parent = parentName(Name); Parent != Name)
      Starts.try_emplace(
          Address, Start{findFunction(Parent).value_or(Parent), false, Size});
  return Error::success();
}

ArrayRef<uint8_t> ElfCode::bytesFrom(uint64_t Address) const {
  auto After = Text.upper_bound(Address);
  if (After == Text.begin())
    return {};
  auto [Base, Bytes] = *std::prev(After);
  return Bytes.drop_front(std::min<uint64_t>(Address - Base, Bytes.size()));
}

StringRef ElfCode::functionAt(uint64_t Address) const {
  auto After = Starts.upper_bound(Address);
  if (After == Starts.begin())
    return {};
  auto [Base, Found] = *std::prev(After);
  // Hand-written assembly often leaves the size out.
  return !Found.Size || Address - Base < Found.Size ? Found.Function : "";
}

uint64_t ElfCode::textBytes() const {
  uint64_t Total = 0;
  for (const auto &Section : Text)
    Total += Section.second.size();
  return Total;
}

std::optional<StringRef> ElfCode::findFunction(StringRef Symbol) const {
  auto Found = FunctionOfSymbol.find(Symbol);
  if (Found == FunctionOfSymbol.end())
    return std::nullopt;
  return Found->second;
}

std::vector<std::vector<Extent>> ElfCode::extentsOf(StringRef Symbol) const {
  auto JumpsInto = [&](Extent From, Extent To) {
    for (std::optional<DecodedInstruction> I;
         From.Start < From.End && (I = decode(From.Start)) && I->Size;
         From.Start += I->Size)
      if (I->Target >= To.Start && I->Target < To.End)
        return true;
    return false;
  };
  std::vector<std::vector<Extent>> All;
  auto Entries = Extents.lookup(Symbol);
  for (Extent Entry : Entries) {
    std::vector<Extent> &Own = All.emplace_back(1, Entry);
    for (StringRef Suffix : {".__part.1", ".cold"})
      for (Extent Part : Extents.lookup((Symbol + Suffix).str()))
        // Static functions may share a name, and then so do their parts.
        if (Entries.size() == 1 || JumpsInto(Entry, Part) ||
            JumpsInto(Own.back(), Part))
          Own.push_back(Part);
  }
  return All;
}

bool ElfCode::isCallTarget(uint64_t Address) const {
  auto Found = Starts.find(Address);
  return Found == Starts.end() ? bytesFrom(Address).empty()
                               : Found->second.IsEntry;
}

std::optional<DecodedInstruction> ElfCode::decode(uint64_t Address) const {
  ArrayRef<uint8_t> Bytes = bytesFrom(Address);
  if (Bytes.empty())
    return std::nullopt;
  DecodedInstruction Result;
  Result.Function = functionAt(Address);
  MCInst Inst;
  uint64_t Size = Machine.decode(Bytes, Address, Inst);
  if (!Size)
    return Result;

  Result.Size = Size;
  const MCInstrAnalysis *Analysis = Machine.Analysis.get();
  if (Machine.Instructions->getName(Inst.getOpcode()).starts_with("NOOP"))
    Result.Kind = DecodedInstruction::Nop;
  if (!Analysis->isBranch(Inst) || Analysis->isCall(Inst) ||
      Analysis->isReturn(Inst))
    return Result;
  if (!Analysis->evaluateBranch(Inst, Address, Size, Result.Target)) {
    Result.Kind = DecodedInstruction::Indirect;
    return Result;
  }
  // jp and jnp have the condition codes 10 and 11.
  Result.TestsParity =
      Machine.Instructions->getName(Inst.getOpcode()).starts_with("JCC_") &&
      Inst.getOperand(1).getImm() / 2 == 5;
  // A loop may start at its function's first instruction.
  bool ToOwnEntry =
      !Result.Function.empty() && functionAt(Result.Target) == Result.Function;
  if (!isCallTarget(Result.Target) || ToOwnEntry)
    Result.Kind = Analysis->isConditionalBranch(Inst)
                      ? DecodedInstruction::Conditional
                      : DecodedInstruction::Jump;
  return Result;
}

std::string ElfCode::withoutDebugInfo() const {
  std::string Bytes = Elf.getData().str();
  if (!DebugInfoName.empty())
    Bytes[DebugInfoName.data() - Elf.getData().data()] = '_';
  return Bytes;
}

Expected<std::unique_ptr<Code>> Code::open(StringRef Path) {
  OwningBinary<Binary> File;
  if (Error Failure = createBinary(Path).moveInto(File))
    return createFileError(Path, std::move(Failure));
  if (!isa<ELFObjectFileBase>(File.getBinary()))
    return createFileError(Path, createStringError("it is not an ELF file"));
  auto Result = std::make_unique<ElfCode>(std::move(File));
  if (Error Failure = Result->read())
    return createFileError(Path, std::move(Failure));
  return Result;
}
