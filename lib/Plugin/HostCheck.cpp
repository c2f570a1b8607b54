// Stops a host that Hotlane cannot work in, before any call into LLVM.
//
// The build makes every reference to LLVM weak. So another major version gets
// as far as this check, where it would have failed on a mangled symbol. In
// return, this file has to do the loader's job of finding those that are
// missing.

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <link.h>

/// One of the tables that the plugin's dynamic section points to, or null.
template <typename T> static const T *dynamicTable(ElfW(Sxword) Tag) {
  Dl_info Self;
  dladdr(_DYNAMIC, &Self);
  auto Base = reinterpret_cast<ElfW(Addr)>(Self.dli_fbase);
  const ElfW(Dyn) *Entry = _DYNAMIC;
  for (; Entry->d_tag != Tag; ++Entry)
    if (Entry->d_tag == DT_NULL)
      return nullptr;
  // glibc relocates these addresses, and musl does not.
  ElfW(Addr) At = Entry->d_un.d_ptr;
  return reinterpret_cast<const T *>(At < Base ? Base + At : At);
}

/// A number of dynamic symbols that takes in every undefined one. The linker
/// may have written either kind of hash table. GNU's tells where the defined
/// symbols start, and the older one how many symbols there are.
static size_t undefinedSymbolBound() {
  if (const auto *Table = dynamicTable<Elf32_Word>(DT_GNU_HASH))
    return Table[1];
  return dynamicTable<Elf_Symndx>(DT_HASH)[1];
}

/// A symbol of LLVM's that the plugin uses and the host lacks, or null.
static const char *missingSymbol() {
  const auto *Symbols = dynamicTable<ElfW(Sym)>(DT_SYMTAB);
  const auto *Names = dynamicTable<char>(DT_STRTAB);
  size_t Count = undefinedSymbolBound();
  for (const ElfW(Sym) *S = Symbols; S != Symbols + Count; ++S) {
    const char *Name = Names + S->st_name;
    // _ZTH starts a thread-local's initializer, which need not exist.
    if (S->st_shndx == SHN_UNDEF && std::strstr(Name, "4llvm") &&
        std::strncmp(Name, "_ZTH", 4) && !dlsym(RTLD_DEFAULT, Name))
      return Name;
  }
  return nullptr;
}

static void requireOurLLVM() {
  using GetVersion = void (*)(unsigned *, unsigned *, unsigned *);
  auto Get =
      reinterpret_cast<GetVersion>(dlsym(RTLD_DEFAULT, "LLVMGetVersion"));
  unsigned Major = LLVM_VERSION_MAJOR;
  if (Get)
    Get(&Major, nullptr, nullptr);
  const char *Missing = missingSymbol();
  if (Major == LLVM_VERSION_MAJOR && !Missing)
    return;

  if (Get && Major == LLVM_VERSION_MAJOR) {
    std::fprintf(stderr,
                 "error: Hotlane was built for another build of LLVM %u: this "
                 "one lacks %s. Rebuild Hotlane with LLVM_DIR set to it.\n",
                 Major, Missing);
    std::exit(1);
  }
  std::fprintf(stderr, "error: Hotlane needs LLVM %d, but this program ",
               LLVM_VERSION_MAJOR);
  if (Get)
    std::fprintf(stderr, "uses LLVM %u", Major);
  else // LLVM 15 and older cannot tell their version.
    std::fputs("uses an older LLVM, or was built without plugins", stderr);
  std::fprintf(stderr, ". Use clang-%d and lld-%d.\n", LLVM_VERSION_MAJOR,
               LLVM_VERSION_MAJOR);
  std::exit(1);
}

// The priority puts this ahead of the plugin's other static constructors.
[[gnu::constructor(101)]] static void checkHost() {
  requireOurLLVM();
  // The same file is initialized only once, however often it is loaded.
  if (llvm::cl::getRegisteredOptions().count("hotlane-enable-layout")) {
    std::fputs("error: two different copies of Hotlane.so are loaded. Name "
               "the same file in every flag.\n",
               stderr);
    std::exit(1);
  }
}
