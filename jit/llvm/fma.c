/* fma.c: left alone, LLVM calls the C library once for each lane of each fused multiply-add, and
 * takes many seconds to generate that code for a kernel full of polynomials. */
#include "jit/llvm/fma.h"

#include "jit/ir/ir.h"
#include "support/common.h"

#include <stdio.h>

/* In double the product is exact. The sum is rounded to odd, so that rounding it again to float
 * gives the right answer (Boldo and Melquiond, "Emulation of FMA and correctly rounded sums"). */
static LLVMValueRef fuse_floats(Ir *ir, LLVMValueRef *operands)
{
    LLVMBuilderRef b = ir->builder;
    LLVMTypeRef floats = LLVMTypeOf(operands[0]);
    LLVMTypeRef doubles = LLVMVectorType(ir->f64, LLVMGetVectorSize(floats));
    LLVMTypeRef words = LLVMVectorType(ir->i64, LLVMGetVectorSize(floats));
    LLVMValueRef product = LLVMBuildFMul(b, LLVMBuildFPExt(b, operands[0], doubles, ""),
                                         LLVMBuildFPExt(b, operands[1], doubles, ""), "product");
    LLVMValueRef addend = LLVMBuildFPExt(b, operands[2], doubles, "addend");
    LLVMValueRef sum = LLVMBuildFAdd(b, product, addend, "sum");

    LLVMValueRef share = LLVMBuildFSub(b, sum, product, "share");
    LLVMValueRef lost =
        LLVMBuildFAdd(b, LLVMBuildFSub(b, product, LLVMBuildFSub(b, sum, share, ""), ""),
                      LLVMBuildFSub(b, addend, share, ""), "lost");
    LLVMValueRef outward = LLVMBuildFMul(b, lost, sum, "outward"), zero = LLVMConstNull(doubles);
    LLVMValueRef too_far = LLVMBuildFCmp(b, LLVMRealOLT, outward, zero, "too.far");
    LLVMValueRef inexact = LLVMBuildFCmp(b, LLVMRealONE, outward, zero, "inexact");

    LLVMValueRef bits = LLVMBuildBitCast(b, sum, words, "");
    bits = LLVMBuildAdd(b, bits, LLVMBuildSExt(b, too_far, words, ""), "truncated");
    bits = LLVMBuildOr(b, bits, LLVMBuildZExt(b, inexact, words, ""), "odd");
    return LLVMBuildFPTrunc(b, LLVMBuildBitCast(b, bits, doubles, ""), floats, "");
}

/* Doubles have no wider type, so they still go to the C library, but from this one place. */
static void replace_intrinsic(Ir *ir, LLVMValueRef intrinsic)
{
    char name[32];
    snprintf(name, sizeof name, "jit.%s", ir_name(intrinsic) + strlen("llvm."));
    LLVMTypeRef type = LLVMGlobalGetValueType(intrinsic);
    LLVMValueRef function = LLVMAddFunction(ir->module, name, type), operands[3];
    LLVMSetLinkage(function, LLVMInternalLinkage);
    ir_add_attribute(function, LLVMAttributeFunctionIndex, "nounwind", 0);
    LLVMReplaceAllUsesWith(intrinsic, function);

    LLVMGetParams(function, operands);
    LLVMPositionBuilderAtEnd(ir->builder, LLVMAppendBasicBlockInContext(ir->context, function, ""));
    bool is_float = LLVMGetElementType(LLVMGetReturnType(type)) == ir->f32;
    LLVMBuildRet(ir->builder,
                 is_float ? fuse_floats(ir, operands) : ir_call(ir, intrinsic, operands));
}

void fma_emulate(LLVMModuleRef module)
{
    Ir ir = ir_open(module);
    EACH_FUNCTION (function, module)
        if (starts_with(ir_name(function), "llvm.fma.v") && LLVMGetFirstUse(function))
            replace_intrinsic(&ir, function);
    ir_close(&ir);
}
