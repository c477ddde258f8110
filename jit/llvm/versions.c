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
