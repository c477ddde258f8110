// The first warp waits for the second, in loops that look as if they got on by themselves.
#include <stdio.h>

__global__ void through_local_array(volatile int *flags, int count, int *out) {
    if (threadIdx.x >= 32) {
        flags[count - 1] = 5;
        return;
    }
    int seen[4];
    do {
        for (int i = 0; i < count; i++) seen[i] = flags[i];
    } while (!seen[count - 1]);
    *out = seen[count - 1];
}

__device__ int product(volatile int *flags, int count) {
    if (count == 1) return *flags;
    return product(flags, count / 2) * product(flags + count / 2, count - count / 2);
}

__global__ void through_recursion(volatile int *flags, int count, int *out) {
    if (threadIdx.x >= 32) {
        flags[threadIdx.x % count] = 2;
        return;
    }
    while (!product(flags, count)) {
    }
    *out = product(flags, count);
}

__global__ void past_the_cache(int *flag, int *out) {
    if (threadIdx.x >= 32) {
        atomicExch(flag, 9);
        return;
    }
    while (!__ldcg(flag)) {
    }
    *out = __ldcg(flag);
}

__global__ void semaphore(int *taken, int *out) {
    if (threadIdx.x % 32) return;
    if (threadIdx.x == 32) {
        atomicSub(taken, 1);
        return;
    }
    while (atomicAdd(taken, 1) >= 1) atomicSub(taken, 1);
    *out = 6;
}

// The lowest bit is a lock, and the others count.
__global__ void swap_when_unlocked(int *word, int *out) {
    if (threadIdx.x % 32) return;
    if (threadIdx.x == 32) {
        atomicAnd(word, ~1);
        return;
    }
    int seen = 0, unlocked;
    do {
        unlocked = seen & ~1;
        seen = atomicCAS(word, unlocked, unlocked + 2);
    } while (seen != unlocked);
    *out = seen + 3;
}

int main(void) {
    int *words;
    cudaMallocManaged((void **)&words, 14 * sizeof *words);
    cudaMemset(words, 0, 14 * sizeof *words);
    words[3] = 1;
    words[4] = 5;
    through_local_array<<<1, 64>>>(words, 3, words + 5);
    semaphore<<<1, 64>>>(words + 3, words + 6);
    swap_when_unlocked<<<1, 64>>>(words + 4, words + 7);
    through_recursion<<<1, 64>>>(words + 9, 3, words + 8);
    past_the_cache<<<1, 64>>>(words + 12, words + 13);
    cudaDeviceSynchronize();
    printf("%d %d %d %d %d\n", words[5], words[6], words[7], words[8], words[13]);
}
