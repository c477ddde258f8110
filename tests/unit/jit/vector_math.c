/* vector_math.c: every row of sleef.def names routines that SLEEF has, for every kind of target. */
#include "jit/vector_math.h"

#include "support/common.h"

#include <llvm-c/Analysis.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static const struct {
    const char *name;
    bool is_double;
} rows[] = {
#define __JITCU_SLEEF(name, ...) {"__nv_" #name "f", false}, {"__nv_" #name, true},
#include "include/cuda/device/math/sleef.def"
#undef __JITCU_SLEEF
};

static const Target targets[] = {
    {.vector_bits = 128},
    {.vector_bits = 256},
    {.vector_bits = 256, .has_fma = true},
    {.vector_bits = 512, .has_fma = true},
};

/* Defines a function that passes its parameter to the row's, and returns the result. */
static void define_caller(Ir *ir, const Target *target, size_t row, unsigned lanes)
{
    LLVMTypeRef element = rows[row].is_double ? ir->f64 : ir->f32;
    LLVMTypeRef type = lanes == 1 ? element : LLVMVectorType(element, lanes);
    LLVMValueRef caller =
        LLVMAddFunction(ir->module, "caller", LLVMFunctionType(type, &type, 1, 0));
    LLVMPositionBuilderAtEnd(ir->builder, LLVMAppendBasicBlockInContext(ir->context, caller, ""));
    LLVMValueRef arguments[] = {LLVMGetParam(caller, 0), LLVMGetParam(caller, 0)};
    LLVMBuildRet(ir->builder, vector_math_call(ir, target, rows[row].name, arguments));
}

static void check_width(unsigned lanes)
{
    LLVMContextRef context = LLVMContextCreate();
    Ir ir = ir_open(LLVMModuleCreateWithNameInContext("test", context));
    for (size_t t = 0; t < COUNT_OF(targets); t++)
        for (size_t row = 0; row < COUNT_OF(rows); row++)
            define_caller(&ir, &targets[t], row, lanes);
    assert_false(LLVMVerifyModule(ir.module, LLVMPrintMessageAction, NULL));
    EACH_FUNCTION (function, ir.module)
        if (LLVMIsDeclaration(function) && !vector_math_symbol(ir_name(function)))
            fail_msg("SLEEF has no %s", ir_name(function));
    ir_close(&ir);
    LLVMContextDispose(context);
}

static void scalars_are_bound(void **state)
{
    (void)state;
    check_width(1);
}

static void vectors_of_any_multiple_of_16_are_bound(void **state)
{
    (void)state;
    for (unsigned lanes = 16; lanes <= 64; lanes += 16)
        check_width(lanes);
}

static void other_names_are_not_claimed(void **state)
{
    (void)state;
    assert_true(vector_math_has("__nv_sinf"));
    assert_false(vector_math_has("sinf"));
    assert_false(vector_math_has("__nv_sinfl"));
    assert_null(vector_math_symbol("malloc"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scalars_are_bound),
        cmocka_unit_test(vectors_of_any_multiple_of_16_are_bound),
        cmocka_unit_test(other_names_are_not_claimed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
