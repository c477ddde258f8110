// Loops around atomics in which some lane always gets on: none needs the scalar engine.
#include <stdio.h>

#define SLOTS 512
#define THREADS 200

__global__ void hash_insert(int *table) {
    int key = 1 + threadIdx.x / 2 * 64, slot = key % SLOTS;
    while (true) {
        int found = atomicCAS(&table[slot], 0, key);
        if (found == 0 || found == key) break;
        slot = (slot + 1) % SLOTS;
    }
    atomicAdd(&table[SLOTS], 1);
}

__global__ void drain_queue(int *state) {
    for (int item; (item = atomicAdd(&state[0], 1)) < 1000;) atomicAdd(&state[1], item);
    atomicAdd(&state[2], 1);
}

__global__ void push_on_stack(int *head, volatile int *next) {
    int node = threadIdx.x + 1, top;
    do {
        next[node] = top = *(volatile int *)head;
        __threadfence();
    } while (atomicCAS(head, top, node) != top);
    atomicAdd(head + 1, 1);
}

__global__ void search(volatile int *found) {
    for (int i = threadIdx.x; i < 100000 && !*found; i += blockDim.x)
        if (i * 7 == 8638) {
            *found = i;
            break;
        }
}

__global__ void unlock_inside_loop(int *mutex, volatile int *total) {
    for (bool done = false; !done;)
        if (atomicCAS(mutex, 0, 1) == 0) {
            *total = *total + 1;
            __threadfence();
            done = true;
            atomicExch(mutex, 0);
        }
}

static int *zeros(int count) {
    int *memory;
    cudaMallocManaged((void **)&memory, count * sizeof *memory);
    cudaMemset(memory, 0, count * sizeof *memory);
    return memory;
}

int main(void) {
    int *table = zeros(SLOTS + 1), *state = zeros(3), *head = zeros(2), *next = zeros(THREADS + 1);
    int *found = zeros(1), *total = zeros(1), keys = 0, nodes = 0;
    hash_insert<<<1, THREADS>>>(table);
    drain_queue<<<2, THREADS>>>(state);
    push_on_stack<<<1, THREADS>>>(head, next);
    search<<<1, THREADS>>>(found);
    unlock_inside_loop<<<2, 40>>>(zeros(1), total);
    cudaDeviceSynchronize();
    for (int slot = 0; slot < SLOTS; slot++) keys += table[slot] != 0;
    for (int node = *head; node; node = next[node]) nodes++;
    printf("%d keys, sum %d, %d nodes, found %d, total %d\n", keys, state[1], nodes, *found, *total);
}
