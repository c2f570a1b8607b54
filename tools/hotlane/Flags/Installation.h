// The files of the tree that this tool is part of, and the flags that name
// them.

#ifndef HOTLANE_TOOLS_FLAGS_INSTALLATION_H
#define HOTLANE_TOOLS_FLAGS_INSTALLATION_H

#include "Profile/Folder.h"
#include "Run/Process.h"
#include <optional>

namespace hotlane {

/// What a build is for, besides running.
struct Purpose {
  bool Recordable = false;
  /// A profile's folder, as an absolute path, or empty.
  std::string Folder;
  ProfileKind Kind = ProfileKind::Counted;
  std::string Fingerprint;
  bool HasConditions = false;

  /// Fails unless the folder holds a whole profile.
  llvm::Error useProfile(llvm::StringRef Path);
  void useProfile(llvm::StringRef Path, const Profile &Contents);
  std::string file(llvm::StringRef Name) const;
};

struct Installation {
  static llvm::Expected<Installation> find();

  /// The flag that reads share/hotlane/NAME.cfg.
  std::string config(llvm::StringRef Name) const;

  /// Each serves compiling, linking, or both. \p Options are LLVM's or ours.
  Words clangFlags(const Purpose &For, Words Options) const;
  /// These leave code generation to \p Clang's lld.
  Words rustFlags(const Purpose &For, Words Options,
                  llvm::StringRef Clang) const;

  std::string Plugin, Share;
};

/// The clang that this tool was built for.
std::string ourClang();

} // namespace hotlane

#endif
