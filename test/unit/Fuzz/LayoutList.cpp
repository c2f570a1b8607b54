// A list file is either refused with a reason, or can be applied.

#include "Fuzz.h"
#include "hotlane/CodeGen/LayoutChoice.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace hotlane;

static void fuzz(StringRef Input) {
  std::string List;
  if (Error Failure = readLayoutList(Input).moveInto(List)) {
    require(!toString(std::move(Failure)).empty(), "a refusal has a reason");
    return;
  }
  LLVMContext Context;
  SMDiagnostic Unused;
  std::unique_ptr<Module> M = parseAssemblyString(
      R"(define void @_Z1fi() { ret void }
         define void @g.llvm.1() "hotlane-layout"="on" { ret void })",
      Unused, Context);
  resolveLayoutChoices(*M, List);
  require(layoutChoice(*M->getFunction("g.llvm.1")) == true,
          "an attribute outranks the list");
}
