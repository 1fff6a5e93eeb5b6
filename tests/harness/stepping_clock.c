// Preloaded into Redis, which asks these two functions for the time of day. Its timers use the
// monotonic clock, which a real step does not move either.
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static const int64_t MILLION = 1000000;
static volatile int64_t *microseconds_ahead;

__attribute__((constructor)) static void map_the_offset(void) {
    int file = open(getenv("STEPPING_CLOCK"), O_RDONLY);
    microseconds_ahead = mmap(NULL, sizeof(int64_t), PROT_READ, MAP_SHARED, file, 0);
    if (microseconds_ahead == MAP_FAILED) abort();
    close(file);
}

static int64_t microseconds(void) {
    struct timespec real;
    clock_gettime(CLOCK_REALTIME, &real);
    // Another library's constructor may ask before ours has run.
    int64_t ahead = microseconds_ahead ? *microseconds_ahead : 0;
    return real.tv_sec * MILLION + real.tv_nsec / 1000 + ahead;
}

int gettimeofday(struct timeval *restrict now, void *restrict zone) {
    int64_t total = microseconds();
    now->tv_sec = total / MILLION;
    now->tv_usec = total % MILLION;
    return 0;
}

time_t time(time_t *copy) {
    time_t now = microseconds() / MILLION;
    if (copy) *copy = now;
    return now;
}
