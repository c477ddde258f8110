// Warps that wait for the clock take turns, and so wait together.
// IR: --cpu x86-64-v3 --block 256
// IR: --cpu x86-64-v4 --block 256
// CHECK: icmp eq i32 %region, 1
__global__ void pause_for(long long cycles)
{
    for (long long start = clock64(); clock64() - start < cycles;)
        ;
}
