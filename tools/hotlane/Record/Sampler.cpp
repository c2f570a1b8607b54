// Samples by the kernel's timer, which needs no counters. An event that
// children inherit must be tied to a CPU, so each CPU gets its own and a
// buffer.

#include "Record/Sources.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <atomic>
#include <filesystem>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <thread>
#include <unistd.h>

using namespace llvm;
using namespace hotlane;

namespace {

class Sampler {
public:
  Sampler(unsigned PerSecond, bool FromExec);
  Sampler(const Sampler &) = delete;
  ~Sampler();

  /// Follows one thread, and whatever it starts from now on. 0 is this one.
  Error follow(int Thread);
  /// Waits a moment, and empties the buffers.
  void drain();

  perf_event_attr Format;
  EventReader Reader;

private:
  struct Ring {
    int Descriptor;
    perf_event_mmap_page *Control;
  };

  int open(int Thread, int Cpu);

  /// Two seconds of samples, and half of what a user may lock for each CPU.
  static constexpr size_t RingBytes = 256 << 10;
  const size_t MappedBytes = RingBytes + sysconf(_SC_PAGESIZE);
  std::vector<int> Events;
  std::map<int, Ring> Rings;
};

} // namespace

static perf_event_attr timerFormat(unsigned PerSecond, bool FromExec) {
  perf_event_attr Format = {};
  Format.size = sizeof(Format);
  Format.type = PERF_TYPE_SOFTWARE;
  Format.config = PERF_COUNT_SW_CPU_CLOCK;
  Format.sample_period = 1'000'000'000 / PerSecond;
  Format.sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME;
  Format.disabled = Format.enable_on_exec = FromExec;
  Format.exclude_kernel = Format.exclude_hv = true;
  Format.inherit = Format.task = Format.comm = Format.comm_exec = true;
  Format.mmap = Format.mmap2 = Format.build_id = Format.sample_id_all = true;
  return Format;
}

Sampler::Sampler(unsigned PerSecond, bool FromExec)
    : Format(timerFormat(PerSecond, FromExec)), Reader(Format) {}

Sampler::~Sampler() {
  for (const Ring &Each : make_second_range(Rings))
    munmap(Each.Control, MappedBytes);
  for_each(Events, close);
}

static Error refusal(int Code) {
  std::string Cause = "the kernel refuses to sample: " + sys::StrError(Code);
  if (Code == ENOSYS)
    return createStringError(Cause + ". It needs CONFIG_PERF_EVENTS, and a "
                                     "container must allow perf_event_open");
  if (Code != EACCES && Code != EPERM)
    return createStringError(Cause);
  int Level = 0;
  auto Setting =
      MemoryBuffer::getFileAsStream("/proc/sys/kernel/perf_event_paranoid");
  if (Setting && to_integer((*Setting)->getBuffer().trim(), Level) && Level > 2)
    return createStringError(
        Cause + ". kernel.perf_event_paranoid is " + Twine(Level) +
        "; run `sysctl kernel.perf_event_paranoid=2` as root");
  return createStringError(
      Cause + ". kernel.perf_event_paranoid allows it, so either a seccomp "
              "filter forbids perf_event_open (in Docker, add "
              "--cap-add=PERFMON) or the process is another user's");
}

int Sampler::open(int Thread, int Cpu) {
  int Event = syscall(SYS_perf_event_open, &Format, Thread, Cpu, -1,
                      PERF_FLAG_FD_CLOEXEC);
  if (Event >= 0 || errno != EINVAL || !Format.build_id)
    return Event;
  // Linux reports build ids since 5.12.
  Format.build_id = false;
  return open(Thread, Cpu);
}

Error Sampler::follow(int Thread) {
  for (int Cpu = 0, Cpus = sysconf(_SC_NPROCESSORS_CONF); Cpu < Cpus; ++Cpu) {
    int Event = open(Thread, Cpu);
    // The CPU is offline, or the thread has ended.
    if (Event < 0 && (errno == ENODEV || errno == ESRCH))
      continue;
    if (Event < 0)
      return refusal(errno);
    Events.push_back(Event);
    if (Rings.contains(Cpu)) {
      ioctl(Event, PERF_EVENT_IOC_SET_OUTPUT, Rings[Cpu].Descriptor);
      continue;
    }
    void *Memory = mmap(nullptr, MappedBytes, PROT_READ | PROT_WRITE,
                        MAP_SHARED, Event, 0);
    if (Memory == MAP_FAILED)
      return createStringError("no room for the samples: " + sys::StrError() +
                               ". Raise kernel.perf_event_mlock_kb");
    Rings[Cpu] = {Event, static_cast<perf_event_mmap_page *>(Memory)};
  }
  return Error::success();
}

void Sampler::drain() {
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  for (auto [Descriptor, Control] : make_second_range(Rings)) {
    uint64_t Head = std::atomic_ref(Control->data_head).load(),
             Tail = Control->data_tail;
    StringRef Data(reinterpret_cast<char *>(Control) + Control->data_offset,
                   RingBytes);
    StringRef First = Data.substr(Tail % RingBytes, Head - Tail);
    Reader.read((First + Data.take_front(Head - Tail - First.size())).str());
    std::atomic_ref(Control->data_tail).store(Head);
  }
  Reader.endRound();
}

Expected<Samples> hotlane::sampleCommand(Invocation What, unsigned PerSecond,
                                         Outcome &Ended) {
  // This process never calls exec, so only the command's events come on.
  Sampler Timer(PerSecond, /*FromExec=*/true);
  if (Error Failure = Timer.follow(0))
    return Failure;
  What.WhileRunning = [&](int) { Timer.drain(); };
  if (Error Failure = runProcess(What).moveInto(Ended))
    return Failure;
  Timer.drain();
  return Timer.Reader.finish();
}

static std::string procFile(const Twine &Path) {
  auto File = MemoryBuffer::getFileAsStream("/proc/" + Path);
  return File ? (*File)->getBuffer().str() : "";
}

static void readMappings(int Pid, EventReader &Reader) {
  std::string Maps = procFile(Twine(Pid) + "/maps");
  for (StringRef Line : split(Maps, '\n')) {
    SmallVector<StringRef> Fields;
    Line.split(Fields, ' ', /*MaxSplit=*/5);
    uint64_t Start = 0, End = 0, Offset = 0;
    if (Fields.size() < 6 || !Fields[1].contains('x') ||
        !to_integer(Fields[0].split('-').first, Start, 16) ||
        !to_integer(Fields[0].split('-').second, End, 16) ||
        !to_integer(Fields[2], Offset, 16))
      continue;
    // A server's file is often replaced while it runs, or is in a container.
    std::string Path = Fields[5].ltrim().str(),
                Own = ("/proc/" + Twine(Pid)).str();
    if (StringRef(Path).ends_with(" (deleted)")) {
      std::error_code Code;
      if (std::filesystem::read_symlink(Own + "/exe", Code) == Path)
        Path = Own + "/exe";
    } else if (!sys::fs::equivalent(Path, Own + "/root" + Path)) {
      Path = Own + "/root" + Path;
    }
    Reader.map(Pid, Start, End - Start, Offset, Path);
  }
}

static Error attach(int Pid, Sampler &Timer) {
  std::vector<int> Children;
  std::error_code Code;
  for (sys::fs::directory_iterator Task("/proc/" + Twine(Pid) + "/task", Code),
       End;
       !Code && Task != End; Task.increment(Code)) {
    StringRef Thread = sys::path::filename(Task->path());
    std::string Listed = procFile(Twine(Pid) + "/task/" + Thread + "/children");
    for (StringRef Child : split(Listed, ' '))
      if (int Number = 0; to_integer(Child, Number) && Number != getpid())
        Children.push_back(Number);
    if (int Number = 0; to_integer(Thread, Number))
      if (Error Failure = Timer.follow(Number))
        return Failure;
  }
  readMappings(Pid, Timer.Reader);
  for (int Child : Children)
    if (Error Failure = attach(Child, Timer))
      return Failure;
  return Error::success();
}

Expected<Samples> hotlane::sampleProcess(int Pid, double Seconds,
                                         unsigned PerSecond) {
  // A process that has ended has no program.
  auto IsRunning = [&] { return !procFile(Twine(Pid) + "/cmdline").empty(); };
  if (!IsRunning())
    return createStringError("there is no process " + Twine(Pid));
  // Each thread takes a descriptor for each CPU.
  rlimit Files;
  getrlimit(RLIMIT_NOFILE, &Files);
  Files.rlim_cur = Files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &Files);

  Sampler Timer(PerSecond, /*FromExec=*/false);
  if (Error Failure = attach(Pid, Timer))
    return Failure;
  using Clock = std::chrono::steady_clock;
  auto End = Clock::now() + std::chrono::duration<double>(Seconds);
  do
    Timer.drain();
  while (Clock::now() < End && IsRunning());
  return Timer.Reader.finish();
}
