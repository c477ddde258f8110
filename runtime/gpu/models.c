/* models.c: the one table of GPUs. A row holds an architecture's limits and one card's rates.
 * The sm_90 row was read from an H100; docs/occupancy.md says where the others come from. */
#include "jitcu_gpu.h"
#include "support/common.h"

#include <ctype.h>

#define KB 1024u
#define MB (1024u * KB)
#define GB (1024ull * MB)

/* What each generation has in common. The first could issue a multiply beside a multiply-add. */
#define TESLA                                                                             \
    .threads_per_block = 512, .max_block = {512, 512, 64}, .max_grid = {65535, 65535, 1}, \
    .registers_per_thread = 124, .shared_per_block = 16 * KB, .shared_banks = 16,         \
    .constant_memory = 64 * KB, .local_per_thread = 16 * KB, .flops_per_core = 3
#define SINCE_KEPLER                                                                               \
    .threads_per_block = 1024, .max_block = {1024, 1024, 64},                                      \
    .max_grid = {INT32_MAX, 65535, 65535}, .registers_per_sm = 65536, .registers_per_thread = 255, \
    .register_unit = 256, .shared_per_block = 48 * KB, .shared_banks = 32,                         \
    .constant_memory = 64 * KB, .local_per_thread = 512 * KB, .flops_per_core = 2

#define NAMES(x, y, short_name, full_name) \
    .arch = "sm_" #x #y, .major = x, .minor = y, .name = short_name, .card = full_name
#define HOLDS(warps, blocks, parameters) \
    .warps_per_sm = warps, .blocks_per_sm = blocks, .parameter_bytes = parameters
#define REGISTERS(per_sm, unit) .registers_per_sm = per_sm, .register_unit = unit
#define SHARED(kb_per_sm, kb_reserved, unit)                              \
    .shared_per_sm = kb_per_sm * KB, .shared_reserved = kb_reserved * KB, \
    .shared_per_block_opt_in = (kb_per_sm - kb_reserved) * KB, .shared_unit = unit
#define CORES(sms, per_sm, mhz) .sm_count = sms, .cores_per_sm = per_sm, .clock_khz = mhz * 1000
#define MEMORY(bytes, bus_bits, mhz, l2, engines)                                                 \
    .memory = bytes, .memory_bus_bits = bus_bits, .memory_clock_khz = mhz * 1000, .l2_cache = l2, \
    .copy_engines = engines

/* clang-format off */
static const jitcu_gpu gpus[] = {
    {NAMES(1, 0, "8800gtx", "GeForce 8800 GTX"), TESLA, REGISTERS(8192, 256),
     HOLDS(24, 8, 256),    SHARED(16, 0, 512),  CORES(16, 8, 1350),
     MEMORY(768ull * MB, 384, 900, 0, 0)},
    {NAMES(1, 3, "gtx280", "GeForce GTX 280"), TESLA, REGISTERS(16384, 512),
     HOLDS(32, 8, 256),    SHARED(16, 0, 512),  CORES(30, 8, 1296),
     MEMORY(1 * GB, 512, 1107, 0, 1)},
    {NAMES(3, 5, "k20x", "Tesla K20X"), SINCE_KEPLER,
     HOLDS(64, 16, 4096),  SHARED(48, 0, 256),  CORES(14, 192, 732),
     MEMORY(6 * GB, 384, 2600, 1536 * KB, 2), .has_ecc = true},
    {NAMES(7, 0, "titanv", "NVIDIA TITAN V"), SINCE_KEPLER,
     HOLDS(64, 32, 32764), SHARED(96, 0, 256),  CORES(80, 64, 1455),
     MEMORY(12 * GB, 3072, 850, 4608 * KB, 7)},
    {NAMES(7, 5, "t4", "Tesla T4"), SINCE_KEPLER,
     HOLDS(32, 16, 32764), SHARED(64, 0, 256),  CORES(40, 64, 1590),
     MEMORY(16 * GB, 256, 5001, 4 * MB, 3), .has_ecc = true},
    {NAMES(8, 0, "a100", "NVIDIA A100-SXM4-40GB"), SINCE_KEPLER,
     HOLDS(64, 32, 32764), SHARED(164, 1, 128), CORES(108, 64, 1410),
     MEMORY(40 * GB, 5120, 1215, 40 * MB, 3), .has_ecc = true},
    {NAMES(8, 6, "rtx3080", "NVIDIA GeForce RTX 3080"), SINCE_KEPLER,
     HOLDS(48, 16, 32764), SHARED(100, 1, 128), CORES(68, 128, 1710),
     MEMORY(10 * GB, 320, 9501, 5 * MB, 2)},
    {NAMES(8, 9, "rtx4090", "NVIDIA GeForce RTX 4090"), SINCE_KEPLER,
     HOLDS(48, 24, 32764), SHARED(100, 1, 128), CORES(128, 128, 2520),
     MEMORY(24 * GB, 384, 10501, 72 * MB, 2)},
    {NAMES(9, 0, "h100", "NVIDIA H100 80GB HBM3"), SINCE_KEPLER,
     HOLDS(64, 32, 32764), SHARED(228, 1, 128), CORES(132, 128, 1980),
     MEMORY(85017493504, 5120, 2619, 50 * MB, 3), .has_ecc = true},
};
/* clang-format on */

const jitcu_gpu *jitcu_gpu_at(size_t index)
{
    return index < COUNT_OF(gpus) ? &gpus[index] : NULL;
}

enum { MAX_NAME = 64 };

/* Keeps a name's letters and digits, in lower case, without the brands in front. */
static const char *simplify(const char *name, char simple[MAX_NAME])
{
    size_t length = 0;
    for (; *name && length < MAX_NAME - 1; name++)
        if (isalnum((unsigned char)*name))
            simple[length++] = (char)tolower((unsigned char)*name);
    simple[length] = '\0';
    static const char *const brands[] = {"nvidia", "geforce", "tesla"};
    for (size_t i = 0; i < COUNT_OF(brands); i++)
        if (starts_with(simple, brands[i]))
            simple += strlen(brands[i]);
    return simple;
}

static bool same_name(const char *a, const char *b)
{
    char simple_a[MAX_NAME], simple_b[MAX_NAME];
    return text_equal(simplify(a, simple_a), simplify(b, simple_b));
}

const jitcu_gpu *jitcu_gpu_find(const char *name)
{
    if (!name)
        return &gpus[COUNT_OF(gpus) - 1];
    for (const jitcu_gpu *gpu = gpus; gpu < gpus + COUNT_OF(gpus); gpu++)
        if (same_name(name, gpu->arch) || same_name(name, gpu->name) || same_name(name, gpu->card))
            return gpu;
    return NULL;
}

double jitcu_gpu_peak_flops(const jitcu_gpu *gpu)
{
    return 1e3 * gpu->clock_khz * gpu->sm_count * gpu->cores_per_sm * gpu->flops_per_core;
}

double jitcu_gpu_peak_bandwidth(const jitcu_gpu *gpu)
{
    const double transfers_per_clock = 2;
    return 1e3 * gpu->memory_clock_khz * transfers_per_clock * gpu->memory_bus_bits / 8;
}
