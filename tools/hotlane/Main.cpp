// Parses the command line and runs the chosen subcommand.

#include "Command.h"
#include "Run/Interrupt.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"
#include <csignal>

using namespace llvm;
using namespace hotlane;

static std::vector<Command *> &commands() {
  static std::vector<Command *> All;
  return All;
}

Command::Command(StringRef Name, StringRef Description, Error (*Run)(),
                 std::vector<std::string> *Trailing)
    : SubCommand(Name, Description), Run(Run), Trailing(Trailing) {
  commands().push_back(this);
}

/// Hands the words after "--" to a command that wants them, and returns how
/// many are left. The parser would expand @FILE and mix them with its own.
static int takeTrailingWords(int Argc, char **Argv) {
  char **End = Argv + Argc, **Dashes = std::find(Argv, End, StringRef("--"));
  for (Command *Each : commands())
    if (Dashes != End && Each->Trailing && Each->getName() == Argv[1]) {
      Each->Trailing->assign(Dashes + 1, End);
      return Dashes - Argv;
    }
  return Argc;
}

int main(int Argc, char **Argv) {
  // InitLLVM would undo nohup.
  auto Hangup = std::signal(SIGHUP, SIG_DFL);
  InitLLVM Init(Argc, Argv);
  std::signal(SIGHUP, Hangup);
  stopOnInterrupts();
  cl::HideUnrelatedOptions(ArrayRef<const cl::OptionCategory *>());
  cl::SetVersionPrinter(
      [](raw_ostream &OS) { OS << "hotlane " HOTLANE_VERSION "\n"; });
  cl::ParseCommandLineOptions(takeTrailingWords(Argc, Argv), Argv,
                              "Hotlane's companion tool\n");

  for (Command *Chosen : commands()) {
    if (!*Chosen)
      continue;
    int Status = 0;
    handleAllErrors(Chosen->Run(), [&](const ErrorInfoBase &Failure) {
      outs().flush();
      WithColor::error(errs(), "hotlane") << Failure.message() << '\n';
      Status = Failure.isA<StatusError>()
                   ? static_cast<const StatusError &>(Failure).Status
                   : 1;
    });
    return Status;
  }
  cl::PrintHelpMessage();
  return 2;
}
