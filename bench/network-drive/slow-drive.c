/*
 * Preloaded into a program, this makes each file operation under SLOW_DRIVE wait SLOW_DRIVE_MICROSECONDS, in
 * whichever thread and process it is made. The operations and the bytes read are added up in the file
 * SLOW_DRIVE_COUNTS, as two 64-bit numbers.
 */
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

#define DESCRIPTORS 65536
#define REAL(name) ({ static __typeof__(name) *real; real ? real : (real = dlsym(RTLD_NEXT, #name)); })

static const char *drive;
static long microseconds;
static uint64_t *counts;
static char on_drive[DESCRIPTORS];

__attribute__((constructor)) static void start(void) {
  int file = REAL(open64)(getenv("SLOW_DRIVE_COUNTS"), O_RDWR);
  counts = mmap(NULL, 16, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  REAL(close)(file);
  microseconds = atol(getenv("SLOW_DRIVE_MICROSECONDS"));
  drive = getenv("SLOW_DRIVE");
}

static int has_path(const char *path) { return drive && path && !strncmp(path, drive, strlen(drive)); }
static int has_file(long file) { return file >= 0 && file < DESCRIPTORS && on_drive[file]; }

static void wait_if(int is_on_drive) {
  if (!is_on_drive) return;
  __atomic_add_fetch(&counts[0], 1, __ATOMIC_RELAXED);
  struct timespec left = {microseconds / 1000000, microseconds % 1000000 * 1000};
  while (microseconds > 0 && nanosleep(&left, &left) && errno == EINTR) {}
}

static void closing(long file) {
  if (!has_file(file)) return;
  wait_if(1);
  on_drive[file] = 0;
}

#define OPEN(name) \
  int name(const char *path, int flags, ...) { \
    va_list rest; \
    va_start(rest, flags); \
    int mode = va_arg(rest, int); \
    va_end(rest); \
    wait_if(has_path(path)); \
    int file = REAL(name)(path, flags, mode); \
    if (file >= 0 && file < DESCRIPTORS) on_drive[file] = has_path(path); \
    return file; \
  }
OPEN(open)
OPEN(open64)

#define READ(name, parameters, arguments) \
  ssize_t name parameters { \
    wait_if(has_file(file)); \
    ssize_t bytes = REAL(name) arguments; \
    if (bytes > 0 && has_file(file)) __atomic_add_fetch(&counts[1], bytes, __ATOMIC_RELAXED); \
    return bytes; \
  }
READ(read, (int file, void *to, size_t length), (file, to, length))
READ(pread64, (int file, void *to, size_t length, off64_t at), (file, to, length, at))
READ(readv, (int file, const struct iovec *to, int count), (file, to, count))
READ(preadv64, (int file, const struct iovec *to, int count, off64_t at), (file, to, count, at))

#define SLOW(type, name, parameters, arguments, test) \
  type name parameters { \
    wait_if(test); \
    return REAL(name) arguments; \
  }
SLOW(int, access, (const char *path, int mode), (path, mode), has_path(path))
SLOW(char *, realpath, (const char *path, char *to), (path, to), has_path(path))
SLOW(ssize_t, readlink, (const char *path, char *to, size_t length), (path, to, length), has_path(path))
SLOW(int, inotify_add_watch, (int file, const char *path, uint32_t mask), (file, path, mask), has_path(path))
SLOW(DIR *, opendir, (const char *path), (path), has_path(path))

/* A listing is an opening, a read and a closing, which the C library makes out of our sight. */
int scandir64(const char *path, struct dirent64 ***names, int (*takes)(const struct dirent64 *),
              int (*compare)(const struct dirent64 **, const struct dirent64 **)) {
  for (int step = 0; step < 3; step++) wait_if(has_path(path));
  return REAL(scandir64)(path, names, takes, compare);
}

int close(int file) {
  closing(file);
  return REAL(close)(file);
}

/* libuv makes these two system calls by number. Every kind of stat is a statx. */
long syscall(long number, ...) {
  va_list rest;
  long a[6];
  va_start(rest, number);
  for (int place = 0; place < 6; place++) a[place] = va_arg(rest, long);
  va_end(rest);
  if (number == SYS_statx) wait_if(has_file((int)a[0]) || has_path((const char *)a[1]));
  if (number == SYS_close) closing((int)a[0]);
  return REAL(syscall)(number, a[0], a[1], a[2], a[3], a[4], a[5]);
}
