// main ROUNDS [thread | fork | serve]
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

void work(unsigned rounds);

static void *run(void *rounds) {
  work(atoi(rounds));
  return 0;
}

int main(int argc, char **argv) {
  char how = argc > 2 ? *argv[2] : 0;
  pthread_t thread;
  if (how == 't')
    return pthread_create(&thread, 0, run, argv[1]) || pthread_join(thread, 0);
  if (how == 'f' && fork())
    return wait(0) < 0;
  run(argv[1]);
  if (how == 'f')
    _exit(0);
  if (how == 's') {
    fclose(fopen("served", "w"));
    pause();
  }
}
