// Parses the command line and runs the chosen subcommand.

#include "Command.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace hotlane;

static std::vector<Command *> &commands() {
  static std::vector<Command *> All;
  return All;
}

Command::Command(StringRef Name, StringRef Description, Error (*Run)())
    : SubCommand(Name, Description), Run(Run) {
  commands().push_back(this);
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::HideUnrelatedOptions(ArrayRef<const cl::OptionCategory *>());
  cl::SetVersionPrinter(
      [](raw_ostream &OS) { OS << "hotlane " HOTLANE_VERSION "\n"; });
  cl::ParseCommandLineOptions(Argc, Argv, "Hotlane's companion tool\n");

  for (Command *Chosen : commands()) {
    if (!*Chosen)
      continue;
    if (Error Failure = Chosen->Run()) {
      WithColor::error(errs(), "hotlane")
          << toString(std::move(Failure)) << '\n';
      return 1;
    }
    return 0;
  }
  cl::PrintHelpMessage();
  return 2;
}
