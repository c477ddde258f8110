/* versions.c: hides the differences between LLVM 19 and 22. */
#include "jit/llvm/versions.h"

#include "jit/ir/ir.h"
#include "support/panic.h"

#include <llvm-c/IRReader.h>
#include <llvm/Config/llvm-config.h>
#include <stdio.h>

LLVMModuleRef version_parse_text(LLVMContextRef context, Bytes text, char **message)
{
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRangeCopy(text.data, text.size, "");
    LLVMModuleRef module;
#if LLVM_VERSION_MAJOR >= 22
    bool failed = LLVMParseIRInContext2(context, buffer, &module, message);
    LLVMDisposeMemoryBuffer(buffer);
#else
    bool failed = LLVMParseIRInContext(context, buffer, &module, message);
#endif
    return failed ? NULL : module;
}

/* LLVM 19 does not offer unreachableblockelim by name, but its sccp removes such blocks too. */
LLVMErrorRef version_run_passes(LLVMModuleRef module, const char *passes,
                                LLVMTargetMachineRef machine, LLVMPassBuilderOptionsRef options)
{
    static const char missing[] = "unreachableblockelim";
    Text known = {0};
    for (const char *at; LLVM_VERSION_MAJOR < 22 && (at = strstr(passes, missing));) {
        text_printf(&known, "%.*ssccp", (int)(at - passes), passes);
        passes = at + strlen(missing);
    }
    text_add(&known, passes);
    LLVMErrorRef error = LLVMRunPasses(module, known.chars, machine, options);
    text_free(&known);
    return error;
}

static void upgrade_annotation(LLVMValueRef function, LLVMValueRef key, LLVMValueRef value)
{
    static const char *const attributes[][2] = {{"maxntidx", "nvvm.maxntid"},
                                                {"minctasm", "nvvm.minctasm"}};
    unsigned length;
    const char *text = key ? LLVMGetMDString(key, &length) : NULL;
    if (!text || !LLVMIsAConstantInt(value))
        return;
    char name[16], number[24];
    snprintf(name, sizeof name, "%.*s", (int)length, text);
    snprintf(number, sizeof number, "%llu", LLVMConstIntGetZExtValue(value));
    if (text_equal(name, "kernel"))
        LLVMSetFunctionCallConv(function, LLVMPTXKernelCallConv);
    for (size_t i = 0; i < COUNT_OF(attributes); i++)
        if (text_equal(name, attributes[i][0]))
            LLVMAddTargetDependentFunctionAttr(function, attributes[i][1], number);
}

void version_upgrade_kernels(LLVMModuleRef module)
{
    unsigned count = LLVMGetNamedMetadataNumOperands(module, "nvvm.annotations");
    LLVMValueRef *nodes = must_calloc(count, sizeof *nodes);
    LLVMGetNamedMetadataOperands(module, "nvvm.annotations", nodes);
    for (unsigned i = 0; i < count; i++) {
        int operands = LLVMGetNumOperands(nodes[i]);
        LLVMValueRef function = operands ? LLVMIsAFunction(LLVMGetOperand(nodes[i], 0)) : NULL;
        for (int at = 1; function && at + 1 < operands; at += 2)
            upgrade_annotation(function, LLVMGetOperand(nodes[i], at),
                               LLVMGetOperand(nodes[i], at + 1));
    }
    free(nodes);
}

LLVMValueRef version_masked_access(Ir *ir, LLVMValueRef address, LLVMTypeRef type,
                                   LLVMValueRef value, LLVMValueRef mask, unsigned alignment)
{
    static const char *const names[2][2] = {{"llvm.masked.load", "llvm.masked.store"},
                                            {"llvm.masked.gather", "llvm.masked.scatter"}};
    bool alignment_is_attribute = LLVM_VERSION_MAJOR >= 22;
    LLVMValueRef arguments[4];
    unsigned count = 0;
    if (value)
        arguments[count++] = value;
    arguments[count++] = address;
    unsigned address_index = count;
    if (!alignment_is_attribute)
        arguments[count++] = ir_i32(ir, alignment);
    arguments[count++] = mask;
    if (!value)
        arguments[count++] = LLVMConstNull(type);
    LLVMValueRef call =
        ir_intrinsic(ir, names[ir_is_type(address, LLVMVectorTypeKind)][value != NULL],
                     (LLVMTypeRef[]){type, LLVMTypeOf(address)}, 2, arguments);
    if (alignment_is_attribute) {
        unsigned kind = LLVMGetEnumAttributeKindForName("align", strlen("align"));
        LLVMAddCallSiteAttribute(call, address_index,
                                 LLVMCreateEnumAttribute(ir->context, kind, alignment));
    }
    if (value)
        return NULL;
    /* LLVM 22 merges a masked load into a later select, moving it past any store in between. */
    return LLVM_VERSION_MAJOR >= 22 ? LLVMBuildFreeze(ir->builder, call, "") : call;
}
