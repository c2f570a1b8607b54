/* Runs HAProxy beside a client in a child process: haproxy CONFIG REQUESTS
   The client prints a checksum of the answers, and then stops the server by a signal. */
#include "driver.h"
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { CONNECTIONS = 32, WAVES = 24, LISTENER = 30 };

int haproxy_main(int argc, char **argv);

/* Sends the file's requests at once, with each '$' replaced by a digit. */
static int ask(const struct sockaddr_un *server, socklen_t length, const char *requests, unsigned seed) {
  static char text[1 << 16];
  size_t size = 0;
  for (; *requests; ++requests) {
    require(size + 2 < sizeof text, "the requests fit in a socket's buffer");
    if (*requests == '\n')
      text[size++] = '\r';
    text[size++] = *requests == '$' ? '0' + ((seed = seed * 1103515245 + 12345) >> 16) % 10 : *requests;
  }
  int fd = socket(AF_UNIX, SOCK_STREAM, 0);
  require(!connect(fd, (const struct sockaddr *)server, length), "connect");
  require(write(fd, text, size) == (ssize_t)size, "write");
  return fd;
}

static void client(const struct sockaddr_un *server, socklen_t length, const char *requests) {
  static char answers[1 << 20];
  unsigned long long sum = 0, bytes = 0;
  for (int wave = 0; wave < WAVES; ++wave) {
    int fds[CONNECTIONS];
    for (int i = 0; i < CONNECTIONS; ++i)
      fds[i] = ask(server, length, requests, wave * CONNECTIONS + i);
    for (int i = 0; i < CONNECTIONS; ++i) {
      /* The last request closes the connection. Waiting for that spares a wake-up for each answer. */
      while (poll(&(struct pollfd){fds[i], 0}, 1, -1) < 1) {
      }
      ssize_t size = recv(fds[i], answers, sizeof answers, MSG_WAITALL);
      require(size > 0, "the server answers");
      sum = sum * 31 + checksum(answers, size);
      bytes += size;
      close(fds[i]);
    }
  }
  printf("%llu bytes, %llx\n", bytes, sum);
}

static void stop_server(void) { kill(getppid(), SIGRTMIN); }

/* HAProxy's own soft stop waits for idle connections, and its hard stop would lose stock's counters. */
static void stop(int signal) { exit(0); }

int main(int argc, char **argv) {
  require(argc == 3, "arguments");
  /* The kernel picks an abstract address, so runs never meet. */
  struct sockaddr_un address = {AF_UNIX};
  socklen_t length = sizeof address;
  require(dup2(socket(AF_UNIX, SOCK_STREAM, 0), LISTENER) == LISTENER &&
              !bind(LISTENER, (struct sockaddr *)&address, sizeof address.sun_family) &&
              !listen(LISTENER, CONNECTIONS) && !getsockname(LISTENER, (struct sockaddr *)&address, &length),
          "listen");
  signal(SIGRTMIN, stop);
  if (!fork()) {
    size_t size;
    close(LISTENER);
    atexit(stop_server);
    client(&address, length, read_file(argv[2], &size));
    fflush(stdout);
    stop_server();
    /* An instrumented client must not write its copy of the counters. */
    _exit(0);
  }
  setenv("NAME", address.sun_path + 1, 1);
  return haproxy_main(5, (char *[]){argv[0], "-q", "-db", "-f", argv[1], NULL});
}
