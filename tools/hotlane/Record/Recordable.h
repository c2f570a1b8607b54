// A build made with `hotlane flags --record`: its functions' flow graphs, and
// the probes that tie each block to the source through all inlining.

#ifndef HOTLANE_TOOLS_RECORD_RECORDABLE_H
#define HOTLANE_TOOLS_RECORD_RECORDABLE_H

#include "Record/Finder.h"
#include "Run/Disassembler.h"
#include "hotlane/Profile/TimeToCounts.h"
#include "llvm/MC/MCPseudoProbe.h"

namespace hotlane {

class Recordable {
public:
  struct Block {
    uint64_t Start, End;
    unsigned Function, Index;
  };
  struct Instruction {
    uint64_t Address;
    Slot Kind;
    /// The function that it calls, or jumps to the start of.
    std::optional<unsigned> Callee;
  };

  /// Gives null if none of a build's \p Files is recordable.
  static llvm::Expected<std::unique_ptr<Recordable>>
  open(llvm::ArrayRef<const ElfFile *> Files);

  /// Gives 0 for an offset that is not in the text.
  uint64_t addressOf(uint64_t FileOffset) const;
  /// The blocks that hold an address from \p First to \p Last.
  llvm::ArrayRef<Block> blocksIn(uint64_t First, uint64_t Last) const;
  std::optional<unsigned> functionAt(uint64_t Entry) const;
  std::vector<Instruction> instructionsOf(const Block &B) const;

  size_t functions() const { return Maps.size(); }
  /// As the profile names it.
  llvm::StringRef nameOf(unsigned Function) const;
  std::vector<Block> blocksOf(unsigned Function) const;
  /// The blocks and their arms, with no instructions yet.
  TimedFunction graphOf(unsigned Function) const;

  llvm::MCPseudoProbeDecoder Probes;
  /// By address.
  std::multimap<uint64_t, const llvm::MCDecodedPseudoProbe *> ProbesAt;

private:
  struct Text {
    uint64_t Address, FileOffset;
    llvm::ArrayRef<uint8_t> Bytes;
  };

  llvm::Error readMaps(const ElfFile &File);
  llvm::Error readProbes(const ElfFile &File, const ElfFile &Symbols);
  void readText(const ElfFile &File);

  Disassembler Machine;
  std::vector<Text> Texts;
  std::vector<llvm::object::BBAddrMap> Maps;
  std::vector<llvm::object::PGOAnalysisMap> Odds;
  /// By address.
  std::vector<Block> Blocks;
  llvm::DenseMap<uint64_t, unsigned> Entries;
  llvm::DenseMap<uint64_t, llvm::StringRef> Names;
};

} // namespace hotlane

#endif
