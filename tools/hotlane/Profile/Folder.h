// The folder that holds a profile. docs/profiles.md has the format.

#ifndef HOTLANE_TOOLS_PROFILE_FOLDER_H
#define HOTLANE_TOOLS_PROFILE_FOLDER_H

#include "llvm/Support/Error.h"
#include <map>
#include <string>

namespace hotlane {

enum class ProfileKind { Counted, Sampled };

constexpr char CountsFile[] = "counts.profdata", SamplesFile[] = "samples.prof",
               ConditionsFile[] = "conditions.bin", TimesFile[] = "times.txt",
               ManifestFile[] = "hotlane-profile.json";

struct Profile {
  ProfileKind Kind;
  /// The contents of each file but the manifest, by name.
  std::map<std::string, std::string> Files;

  /// Changes whenever the contents do.
  std::string fingerprint() const;
};

/// Fails, naming the file, unless the profile is whole.
llvm::Expected<Profile> loadProfile(llvm::StringRef Folder);

/// Fails unless \p Folder is new, empty or a profile, and can be written.
llvm::Error checkDestination(llvm::StringRef Folder);

/// Replaces the folder's profile whole or not at all, and leaves other files.
/// The earlier one comes back if \p Trial fails or is interrupted.
llvm::Error saveProfile(llvm::StringRef Folder, const Profile &New,
                        llvm::function_ref<llvm::Error()> Trial = nullptr);

/// Tells the user what to put in the build.
std::string adviceFor(llvm::StringRef Folder);

} // namespace hotlane

#endif
