// How hot a function or a block is, and on what evidence. Whatever spends bytes
// or moves code asks here.

#ifndef HOTLANE_FREQUENCY_TEMPERATURE_H
#define HOTLANE_FREQUENCY_TEMPERATURE_H

#include "hotlane/Frequency/Metadata.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/GraphTraits.h"
#include <optional>

namespace llvm {
class ProfileSummaryInfo;
} // namespace llvm

namespace hotlane {

struct Temperature {
  /// An estimate alone never makes code cold or hot.
  enum Level { Cold, Unknown, Hot };

  Level Is = Unknown;
  Origin By = Origin::Estimate;
  /// Runs in the profile's training, if there is one.
  std::optional<uint64_t> Count;
};

class FunctionTemperature : public Temperature {
public:
  /// \p PSI may be null.
  FunctionTemperature(const llvm::Function &F,
                      const llvm::ProfileSummaryInfo *PSI);

  /// Of a block that runs \p Frequency times a call and \p Runs times in the
  /// profile.
  Temperature ofBlock(double Frequency, std::optional<uint64_t> Runs,
                      bool AgainstHint) const;

  /// Of a block that runs \p Frequency times a call. Only exact counts can tell
  /// that it never ran.
  bool neverRan(double Frequency) const;
  /// Whether it is rare both in the program and beside the function's entry.
  bool isOutsideHotSet(double Frequency) const;

  /// The estimate's chance that the function is hot.
  std::optional<double> Chance;

private:
  const llvm::ProfileSummaryInfo *PSI;
};

/// Whether a branch with this origin is all but known not to take this arm.
bool goesAgainstHint(Origin From, llvm::BranchProbability Arm);

/// By block number, whether \p Entry reaches a block by arms for which
/// \p Unlikely, given the block and the arm's index, is false.
template <typename BlockT>
llvm::BitVector reachedAsHinted(const BlockT &Entry, unsigned Numbers,
                                auto Unlikely) {
  llvm::BitVector Reached(Numbers);
  llvm::SmallVector<const BlockT *> Work = {&Entry};
  Reached.set(Entry.getNumber());
  while (!Work.empty()) {
    const BlockT *From = Work.pop_back_val();
    for (auto [Arm, To] : enumerate(llvm::children<const BlockT *>(From)))
      if (!Reached[To->getNumber()] && !Unlikely(*From, Arm)) {
        Reached.set(To->getNumber());
        Work.push_back(To);
      }
  }
  return Reached;
}

} // namespace hotlane

#endif
