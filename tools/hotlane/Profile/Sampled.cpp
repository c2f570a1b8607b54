#include "Profile/Sampled.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/ProfileData/SampleProfReader.h"
#include "llvm/ProfileData/SampleProfWriter.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;
using namespace llvm::sampleprof;
using namespace hotlane;

Error SampledProfile::add(StringRef Contents) {
  LLVMContext Context;
  auto Buffer = MemoryBuffer::getMemBufferCopy(Contents);
  auto Reader =
      SampleProfileReader::create(Buffer, Context, *vfs::getRealFileSystem());
  if (std::error_code Code = Reader ? (*Reader)->read() : Reader.getError())
    return errorCodeToError(Code);
  merge((*Reader)->getProfiles());
  return Error::success();
}

/// FunctionSamples::merge would go on pointing at the other profile's names.
void SampledProfile::copy(const FunctionSamples &From, FunctionSamples &To,
                          uint64_t Divisor) {
  if (To.getFunctionHash() != From.getFunctionHash()) {
    if (To.getTotalSamples() > From.getTotalSamples())
      return;
    To = FunctionSamples();
  }
  To.setFunction(keep(From.getFuncName()));
  To.setFunctionHash(From.getFunctionHash());
  To.addTotalSamples(From.getTotalSamples() / Divisor);
  To.addHeadSamples(From.getHeadSamples() / Divisor);
  for (const auto &[At, Record] : From.getBodySamples()) {
    To.addBodySamples(At.LineOffset, At.Discriminator,
                      Record.getSamples() / Divisor);
    for (auto [Callee, Calls] : Record.getCallTargets())
      To.addCalledTargetSamples(At.LineOffset, At.Discriminator,
                                keep(Callee.stringRef()), Calls / Divisor);
  }
  for (const auto &[At, Callees] : From.getCallsiteSamples())
    for (const auto &[Name, Inlined] : Callees)
      copy(Inlined, To.functionSamplesAt(At)[keep(Name.stringRef())], Divisor);
}

void SampledProfile::merge(const SampleProfileMap &More) {
  for (const FunctionSamples &F : make_second_range(More))
    copy(F, Functions.create(SampleContext(keep(F.getFuncName()))), 1);
}

std::string SampledProfile::write() const {
  // LLVM cuts a branch's weights off at 32 bits.
  uint64_t Divisor = 1;
  for (const FunctionSamples &F : make_second_range(Functions))
    Divisor = std::max(Divisor, 1 + F.getMaxCountInside() / INT32_MAX);
  SampledProfile Scaled;
  for (const FunctionSamples &F : make_second_range(Functions))
    Scaled.copy(F, Scaled.Functions.create(F.getContext()), Divisor);

  FunctionSamples::ProfileIsProbeBased = true;
  SmallString<0> Bytes;
  std::unique_ptr<raw_ostream> OS =
      std::make_unique<raw_svector_ostream>(Bytes);
  auto Writer = SampleProfileWriter::create(OS, SPF_Ext_Binary);
  (*Writer)->setToCompressAllSections();
  cantFail(errorCodeToError((*Writer)->write(Scaled.Functions)));
  return std::string(Bytes);
}
