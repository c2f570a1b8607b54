// Compiles and runs a script.
#include "scriptarray/scriptarray.h"
#include "scriptstdstring/scriptstdstring.h"
#include <fstream>
#include <iterator>

int main(int, char **Args) {
  std::ifstream File(Args[1]);
  std::string Script(std::istreambuf_iterator<char>(File), {});
  asIScriptEngine *Engine = asCreateScriptEngine();
  RegisterStdString(Engine);
  RegisterScriptArray(Engine, true);
  asIScriptModule *Module = Engine->GetModule("main", asGM_ALWAYS_CREATE);
  Module->AddScriptSection("main", Script.c_str());
  if (Module->Build() < 0)
    return 1;
  asIScriptContext *Context = Engine->CreateContext();
  Context->Prepare(Module->GetFunctionByName("main"));
  return Context->Execute() != asEXECUTION_FINISHED;
}
