/* vector_math.c: binds __nv_sinf and the like to SLEEF, at the target's vector width.
 *
 * It takes SLEEF's deterministic builds. All those with FMA give the same bits, at any width, and
 * so do all those without; a result depends only on whether the target has FMA. */
#include "jit/vector_math.h"

#include "support/common.h"

#include <assert.h>
#include <dlfcn.h>
#include <sleef.h>
#include <stdio.h>

enum { MAX_ARITY = 2, MAX_LANES = 1024 };

typedef struct Function {
    const char *name, *stem;
    const char *accuracy;
    unsigned arity, bits;
} Function;

static const Function functions[] = {
#define __JITCU_SLEEF(name, arity, float_accuracy, float_use, double_accuracy, double_use) \
    {"__nv_" #name "f", #name "f", #float_accuracy, arity, 32},                            \
        {"__nv_" #name, #name "d", #double_accuracy, arity, 64},
#include "include/cuda/device/math/sleef.def"
#undef __JITCU_SLEEF
};

/* One of SLEEF's builds, as it appears in the names of its routines. */
typedef struct Build {
    const char *family, *scalar_isa, *vector_isa;
    unsigned vector_bits;
} Build;

static const Build avx512 = {"finz", "purecfma", "avx512f", 512};
static const Build avx2 = {"finz", "purecfma", "avx2", 256};
static const Build sse2 = {"cinz", "purec", "sse2", 128};

static const Build *build_for(const Target *target)
{
    if (!target->has_fma || target->vector_bits < 256)
        return &sse2;
    return target->vector_bits == 512 ? &avx512 : &avx2;
}

static const Function *find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (text_equal(name, functions[i].name))
            return &functions[i];
    return NULL;
}

bool vector_math_has(const char *name)
{
    return find(name) != NULL;
}

static LLVMValueRef declare(Ir *ir, const Function *function, const Build *build, unsigned lanes)
{
    char name[64];
    snprintf(name, sizeof name, "Sleef_%s_%s%u_%s%s", build->family, function->stem, lanes,
             function->accuracy, lanes == 1 ? build->scalar_isa : build->vector_isa);
    LLVMValueRef routine = LLVMGetNamedFunction(ir->module, name);
    if (routine)
        return routine;

    LLVMTypeRef element = function->bits == 32 ? ir->f32 : ir->f64;
    LLVMTypeRef type = lanes == 1 ? element : LLVMVectorType(element, lanes);
    LLVMTypeRef parameters[MAX_ARITY] = {type, type};
    routine =
        LLVMAddFunction(ir->module, name, LLVMFunctionType(type, parameters, function->arity, 0));
    ir_add_attribute(routine, LLVMAttributeFunctionIndex, "memory", IR_MEMORY_NONE);
    ir_add_attribute(routine, LLVMAttributeFunctionIndex, "nounwind", 0);
    ir_add_attribute(routine, LLVMAttributeFunctionIndex, "willreturn", 0);
    return routine;
}

/* Lanes first to first + count of `low` followed by `high`. */
static LLVMValueRef take_lanes(Ir *ir, LLVMValueRef low, LLVMValueRef high, unsigned first,
                               unsigned count)
{
    LLVMValueRef lanes[MAX_LANES];
    assert(count <= MAX_LANES);
    for (unsigned i = 0; i < count; i++)
        lanes[i] = ir_i32(ir, first + i);
    return LLVMBuildShuffleVector(ir->builder, low, high, LLVMConstVector(lanes, count), "");
}

static unsigned lane_count(LLVMValueRef vector)
{
    return LLVMGetVectorSize(LLVMTypeOf(vector));
}

/* `high` may be the shorter. A shuffle wants equal operands, so it is padded with itself. */
static LLVMValueRef join(Ir *ir, LLVMValueRef low, LLVMValueRef high)
{
    unsigned total = lane_count(low) + lane_count(high);
    if (lane_count(high) < lane_count(low))
        high = take_lanes(ir, high, high, 0, lane_count(low));
    return take_lanes(ir, low, high, 0, total);
}

/* Calls `routine` on each of `count` register-sized pieces of the arguments, from piece `first`. */
static LLVMValueRef call_pieces(Ir *ir, LLVMValueRef routine, LLVMValueRef *arguments,
                                unsigned first, unsigned count)
{
    if (count > 1) {
        unsigned half = (count + 1) / 2;
        LLVMValueRef low = call_pieces(ir, routine, arguments, first, half);
        return join(ir, low, call_pieces(ir, routine, arguments, first + half, count - half));
    }
    unsigned lanes = lane_count(LLVMGetParam(routine, 0));
    LLVMValueRef pieces[MAX_ARITY];
    for (unsigned i = 0; i < LLVMCountParams(routine); i++)
        pieces[i] = take_lanes(ir, arguments[i], arguments[i], first * lanes, lanes);
    return ir_call(ir, routine, pieces);
}

LLVMValueRef vector_math_call(Ir *ir, const Target *target, const char *name,
                              LLVMValueRef *arguments)
{
    const Function *function = find(name);
    assert(function);
    const Build *build = build_for(target);
    if (!ir_is_type(arguments[0], LLVMVectorTypeKind))
        return ir_call(ir, declare(ir, function, build, 1), arguments);

    if (lane_count(arguments[0]) * function->bits < build->vector_bits)
        build = &avx2;
    unsigned lanes = build->vector_bits / function->bits;
    return call_pieces(ir, declare(ir, function, build, lanes), arguments, 0,
                       lane_count(arguments[0]) / lanes);
}

/* Routines are found by name, which spares start-up hundreds of relocations. This one reference
 * makes the linker keep the library. */
__attribute__((used)) static void (*const keep_sleef)(void) = (void (*)(void))Sleef_fabsf;

void *vector_math_symbol(const char *name)
{
    return starts_with(name, "Sleef_") ? dlsym(RTLD_DEFAULT, name) : NULL;
}
