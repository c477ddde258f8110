// What programs from courses and books do, and compilers let them.
#include <cassert>
#include <cctype>
#include <cerrno>
#include <cfloat>
#include <climits>
#include <cstring>
#include <ctime>
#include <dirent.h>
#include <fcntl.h>
#include <getopt.h>
#include <malloc.h>
#include <memory.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/types.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct { int width, height; float *elements; } Matrix;
typedef unsigned char uchar;
typedef struct Pair Pair;
struct Pair { uint key; ushort value; };;

inline void check(int code, const char *file, int line, bool abort = true)
{
    if (code && abort)
        fprintf(stderr, "%s:%d\n", file, line), exit(code);
}
#define CHECK(call) { check((call), __FILE__, __LINE__); }

void usage(char *name) { printf("%s\n", name); }
int no_return(int x) { if (x) return x; }
int min(int a, int b, int c) { return a < b ? (a < c ? a : c) : b < c ? b : c; }
template <typename T> void swap(T &a, T &b) { T kept(a); a = b; b = kept; }

float element(const Matrix m, int row, int column) { return *(m.elements + row * m.width + column); }

int main(int argc, char *argv[])
{
    void usage(char *);
    extern char *optarg;
    float data[2][2] = {1, 2, 3, 4};
    Matrix m = {2, 2, (float *)data};
    struct stat status;
    timeval now;
    CHECK(gettimeofday(&now, 0));
    assert(stat(".", &status) == 0 && "a folder");
    usage("literal");
    unsigned a = 1, b = UINT_MAX;
    swap(a, b);
    for (int i = 0, j = 3; i < j; ++i, --j)
        printf("%d%d ", i, j);
    printf("%g %u %d %d %c\n", element(m, 1, 0), a, min(3, 1, 2), no_return(4), std::toupper('q'));
    printf("%d %g %g %d\n", S_ISDIR(status.st_mode), FLT_MAX, (double(a) / 2), optarg == NULL);
    printf("%zu %zu %d %d\n", sizeof(Pair), std::strlen(__FUNCTION__), 'ab', argc);
    printf("%g %d\n", float(*data[1]) + M_PI, (uchar)300 + (argv[argc] != 0));
}
