// Thousands of threads print with %s at once. Every line arrives once, in one piece.
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define BLOCKS 40
#define THREADS 100

__host__ __device__ const char *word(int id) {
    return id % 3 == 0 ? "a" : id % 3 == 1 ? "somewhat longer" : "the longest of all three words";
}

__global__ void speak(void) {
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    printf("%d <%s> <%s> end\n", id, word(id), word(id / 3));
}

int main(void) {
    FILE *captured = tmpfile();
    int saved = dup(1);
    dup2(fileno(captured), 1);
    speak<<<BLOCKS, THREADS>>>();
    cudaDeviceSynchronize();
    fflush(stdout);
    dup2(saved, 1);

    static bool seen[BLOCKS * THREADS];
    char line[200], expected[200];
    int lines = 0, whole = 0, id;
    for (rewind(captured); fgets(line, sizeof line, captured); lines++) {
        if (sscanf(line, "%d", &id) != 1 || id < 0 || id >= BLOCKS * THREADS || seen[id]) continue;
        snprintf(expected, sizeof expected, "%d <%s> <%s> end\n", id, word(id), word(id / 3));
        whole += seen[id] = strcmp(line, expected) == 0;
    }
    printf("%d lines, %d whole\n", lines, whole);
}
