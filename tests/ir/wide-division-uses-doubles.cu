// x86 divides 64-bit integers only one at a time, even by a constant.
// IR: --cpu x86-64-v4 --block 128
// NEVER: urem <
// NEVER: each.lane
// CHECK: fmul <32 x double>
__global__ void advance(unsigned long long *state, const long long *bounds)
{
    unsigned long long next = state[threadIdx.x] * 48271 % 2147483647;
    state[threadIdx.x] = (long long)next / bounds[threadIdx.x];
}
