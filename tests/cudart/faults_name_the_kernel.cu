// Each kind of fault gives its code and a message that names the kernel, and a reset recovers.
#include <assert.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

__device__ __noinline__ int deeper(const volatile int *above) {
    volatile int here = *above + 1;
    return here ? deeper(&here) + here : 0;
}

__global__ void wild_store(int *to) { to[1L << 40] = 1; }
__global__ void failed_assertion(int *value) { assert(*value == 1); }
__global__ void trapping(int *) { __trap(); }
__global__ void endless(int *value) { *value = deeper(value); }

static void attempt(const char *name, void (*kernel)(int *)) {
    int *value, real_stderr = dup(STDERR_FILENO);
    char said[1024] = "";
    FILE *log = tmpfile();
    dup2(fileno(log), STDERR_FILENO);
    cudaMalloc(&value, sizeof(int));
    cudaMemset(value, 0, sizeof(int));
    kernel<<<1, 1>>>(value);
    cudaError_t status = cudaDeviceSynchronize();
    dup2(real_stderr, STDERR_FILENO);
    rewind(log);
    fread(said, 1, sizeof said - 1, log);
    printf("%s: %s, %s\n", name, cudaGetErrorName(status), strstr(said, name) ? "named" : said);
    cudaDeviceReset();
}

int main(void) {
    attempt("wild_store", wild_store);
    attempt("failed_assertion", failed_assertion);
    attempt("trapping", trapping);
    attempt("endless", endless);
    return 0;
}
