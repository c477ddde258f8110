/* machine.c: from a CPU's name to a Target and a code generator. */
#include "jit/llvm/machine.h"

#include "jit/ir/ir.h"
#include "jit/llvm/session.h"
#include "support/panic.h"

#define X86_V1 "+sse2"
#define X86_V2 X86_V1 ",+sse3,+ssse3,+sse4.1,+sse4.2,+popcnt,+cx16"
#define X86_V3 X86_V2 ",+avx,+avx2,+bmi,+bmi2,+f16c,+fma,+lzcnt,+movbe"
#define X86_V4 X86_V3 ",+avx512f,+avx512bw,+avx512cd,+avx512dq,+avx512vl"

/* LLVM prints and aborts on a name that it does not know, so only these reach it. A model stands
 * for its level's instructions, scheduled for that model. */
static const struct Level {
    const char *name, *features, *models[10];
} levels[] = {
    {"x86-64", X86_V1, {"core2"}},
    {"x86-64-v2", X86_V2, {"nehalem", "westmere", "sandybridge", "ivybridge"}},
    {"x86-64-v3",
     X86_V3,
     {"haswell", "broadwell", "skylake", "alderlake", "raptorlake", "znver1", "znver2", "znver3"}},
    {"x86-64-v4",
     X86_V4,
     {"skylake-avx512", "cascadelake", "icelake-client", "icelake-server", "tigerlake",
      "sapphirerapids", "graniterapids", "znver4", "znver5"}},
};

/* Whether a list such as "+avx,-avx2" holds `length` bytes of `feature` as one item. */
static bool lists(const char *features, const char *feature, size_t length)
{
    for (const char *at = features; *at; at += *at == ',') {
        size_t item = strcspn(at, ",");
        if (item == length && memcmp(at, feature, length) == 0)
            return true;
        at += item;
    }
    return false;
}

static bool has(const char *features, const char *feature)
{
    return lists(features, feature, strlen(feature));
}

static Target target_of(const char *cpu, const char *features)
{
    bool avx2 = has(features, "+avx2"), neon = has(features, "+neon");
    bool avx512 = has(features, "+avx512bw") && has(features, "+avx512vl");
    return (Target){
        .cpu = cpu,
        .features = features,
        .vector_bits = avx512 ? 512
                       : avx2 ? 256
                              : 128,
        .has_fma = has(features, "+fma") || neon,
        .has_masked_memory = avx2,
        .has_gather = avx2,
        .has_scatter = avx512,
    };
}

static const Target without_avx512 = {.cpu = "x86-64-v3",
                                      .features = X86_V3 ",-avx512f",
                                      .vector_bits = 256,
                                      .has_fma = true,
                                      .has_masked_memory = true,
                                      .has_gather = true};

static void add_weaknesses(Target *target, const char *model)
{
    if (!model || target->vector_bits != 512)
        return;
    target->slow_roots = !starts_with(model, "znver") && !starts_with(model, "x86-64");
    /* Intel's first cores with AVX-512. */
    if (has("skylake-avx512,cascadelake,cooperlake", model)) {
        target->slow_streams = true;
        target->narrow = &without_avx512;
    }
}

static const char *first_missing(const char *wanted, const char *present, Arena *arena)
{
    for (const char *at = wanted; *at; at += *at == ',') {
        size_t length = strcspn(at, ",");
        if (!lists(present, at, length))
            return arena_strndup(arena, at + 1, length - 1);
        at += length;
    }
    return NULL;
}

static const struct Level *find_level(const char *cpu, const char **model)
{
    for (const struct Level *level = levels; level < levels + COUNT_OF(levels); level++) {
        if (text_equal(cpu, level->name))
            return level;
        for (size_t i = 0; level->models[i]; i++) {
            if (text_equal(cpu, level->models[i])) {
                *model = level->models[i];
                return level;
            }
        }
    }
    return NULL;
}

bool machine_describe(Machine *machine, const char *cpu, Arena *arena, Diagnostics *diag)
{
    *machine = (Machine){.triple = llvm_take_message(LLVMGetDefaultTargetTriple(), arena)};
    const char *host_features = llvm_take_message(LLVMGetHostCPUFeatures(), arena);
    const char *host = llvm_take_message(LLVMGetHostCPUName(), arena);
    if (!cpu || text_equal(cpu, "native") || text_equal(cpu, "host") || text_equal(cpu, host)) {
        machine->target = target_of(host, host_features);
        add_weaknesses(&machine->target, host);
        return true;
    }
    const struct Level *level =
        starts_with(machine->triple, "x86_64") ? find_level(cpu, &machine->tune) : NULL;
    if (!level) {
        diag_error(diag, NOWHERE, "unknown CPU '%s'", cpu);
        diag_note(diag, NOWHERE, "choose native, x86-64, x86-64-v2, x86-64-v3 or x86-64-v4");
        return false;
    }
    machine->target = target_of(level->name, level->features);
    add_weaknesses(&machine->target, machine->tune);
    machine->missing = first_missing(level->features, host_features, arena);
    return true;
}

bool machine_check_runnable(const Machine *machine, Diagnostics *diag)
{
    if (machine->missing)
        diag_error(diag, NOWHERE, "this computer cannot run code for %s: it lacks %s",
                   machine->tune ? machine->tune : machine->target.cpu, machine->missing);
    return !machine->missing;
}

LLVMTargetMachineRef machine_open_generator(const Machine *machine, LLVMCodeGenOptLevel level)
{
    LLVMTargetRef target;
    if (LLVMGetTargetFromTriple(machine->triple, &target, NULL))
        panic("LLVM has no back end for %s", machine->triple);
    return LLVMCreateTargetMachine(target, machine->triple, machine->target.cpu,
                                   machine->target.features, level, LLVMRelocPIC,
                                   LLVMCodeModelSmall);
}

void machine_retarget(LLVMTargetMachineRef generator, LLVMModuleRef module)
{
    char *triple = LLVMGetTargetMachineTriple(generator);
    LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(generator);
    LLVMSetTarget(module, triple);
    LLVMSetModuleDataLayout(module, layout);
    LLVMDisposeTargetData(layout);
    LLVMDisposeMessage(triple);
}

void machine_tune_kernel(const Machine *machine, const Target *target, LLVMModuleRef module)
{
    /* Even a slow gather instruction beats the branch for each lane that LLVM would write instead.
     */
    Text features = {0};
    text_printf(&features, "%s,+fast-gather", target->features);
    EACH_FUNCTION (function, module) {
        if (LLVMIsDeclaration(function))
            continue;
        /* A large frame must hit the stack's guard page, not jump over it. */
        LLVMAddTargetDependentFunctionAttr(function, "probe-stack", "inline-asm");
        if (target->has_gather)
            LLVMAddTargetDependentFunctionAttr(function, "target-features", features.chars);
        if (machine->tune)
            LLVMAddTargetDependentFunctionAttr(function, "tune-cpu", machine->tune);
        if (target->vector_bits == 512) {
            LLVMAddTargetDependentFunctionAttr(function, "prefer-vector-width", "512");
            LLVMAddTargetDependentFunctionAttr(function, "min-legal-vector-width", "512");
            /* Otherwise each spilled register straddles two cache lines. */
            ir_add_attribute(function, LLVMAttributeFunctionIndex, "alignstack", 64);
        }
    }
    text_free(&features);
}

Bytes machine_emit(LLVMTargetMachineRef generator, LLVMModuleRef module, LLVMCodeGenFileType type,
                   Arena *arena, Diagnostics *diag)
{
    size_t errors = diag->errors;
    char *message;
    LLVMMemoryBufferRef buffer;
    if (LLVMTargetMachineEmitToMemoryBuffer(generator, module, type, &message, &buffer)) {
        diag_error(diag, NOWHERE, "cannot generate code: %s", llvm_take_message(message, arena));
        return (Bytes){0};
    }
    Bytes bytes = llvm_take_buffer(buffer, arena);
    return diag->errors == errors ? bytes : (Bytes){0};
}
