/* session.c: LLVM's start-up, its error channels, and its readers and writers. */
#include "jit/llvm/session.h"

#include "jit/llvm/versions.h"
#include "support/panic.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/ErrorHandling.h>
#include <llvm-c/Support.h>
#include <llvm-c/Target.h>
#include <pthread.h>

/* LLVM exits if this returns. */
static void on_fatal_error(const char *reason)
{
    panic("LLVM: %s", reason);
}

static void initialize_once(void)
{
    LLVMInstallFatalErrorHandler(on_fatal_error);
    /* A warp is several registers wide, and in source order their independent chains interleave.
     * The machine scheduler would sort them one after another, which stalls on latency: math-heavy
     * kernels take 1.7 times as long. The scheduler after register allocation gains nothing
     * and is quadratic. LLVM has no setting for either short of the whole process. */
    const char *options[] = {"jitcu", "-enable-misched=false", "-post-RA-scheduler=false"};
    LLVMParseCommandLineOptions(COUNT_OF(options), options, "");
    LLVMInitializeNativeTarget();
    LLVMInitializeNativeAsmPrinter();
    LLVMInitializeNativeAsmParser();
}

void llvm_initialize(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, initialize_once);
}

static void report(Diagnostics *diag, const char *what, char *message)
{
    size_t length = strlen(message);
    while (length && message[length - 1] == '\n')
        length--;
    diag_error(diag, NOWHERE, "%s%s%.*s", what, *what ? ": " : "", (int)length, message);
    LLVMDisposeMessage(message);
}

/* LLVM's warnings and remarks are about IR that the user did not write. */
static void on_diagnostic(LLVMDiagnosticInfoRef info, void *diag)
{
    if (LLVMGetDiagInfoSeverity(info) == LLVMDSError)
        report(diag, "", LLVMGetDiagInfoDescription(info));
}

LLVMContextRef llvm_open_context(Diagnostics *diag)
{
    llvm_initialize();
    LLVMContextRef context = LLVMContextCreate();
    LLVMContextSetDiagnosticHandler(context, on_diagnostic, diag);
    return context;
}

bool llvm_is_bitcode(Bytes bytes)
{
    return bytes.size >= 4 && memcmp(bytes.data, "BC\xc0\xde", 4) == 0;
}

static LLVMMemoryBufferRef borrow(Bytes bytes)
{
    return LLVMCreateMemoryBufferWithMemoryRange(bytes.data, bytes.size, "", false);
}

LLVMModuleRef llvm_read_bitcode(LLVMContextRef context, Bytes bitcode)
{
    LLVMMemoryBufferRef buffer = borrow(bitcode);
    LLVMModuleRef module;
    bool failed = LLVMParseBitcodeInContext2(context, buffer, &module);
    LLVMDisposeMemoryBuffer(buffer);
    return failed ? NULL : module;
}

LLVMModuleRef llvm_read_lazily(LLVMContextRef context, Bytes bitcode)
{
    LLVMMemoryBufferRef buffer = borrow(bitcode);
    LLVMModuleRef module;
    if (!LLVMGetBitcodeModuleInContext2(context, buffer, &module))
        return module; /* which now owns the buffer */
    LLVMDisposeMemoryBuffer(buffer);
    return NULL;
}

static LLVMModuleRef parse(LLVMContextRef context, Bytes text, Diagnostics *diag)
{
    char *message = NULL;
    LLVMModuleRef module = version_parse_text(context, text, &message);
    if (!module)
        report(diag, "cannot read the LLVM IR", message);
    return module;
}

/* LLVM verifies a module that has this flag as it reads it, and prints what it finds. So a copy in
 * which the flag is misspelled is checked first. */
static bool check_quietly(LLVMContextRef context, Bytes text, Diagnostics *diag)
{
    static const char flag[] = "Debug Info Version";
    const char *found = memmem(text.data, text.size, flag, strlen(flag));
    if (!found)
        return true;
    Arena arena = {0};
    char *copy = arena_copy(&arena, text.data, text.size);
    copy[found - (const char *)text.data] = 'd';
    LLVMModuleRef module = parse(context, (Bytes){copy, text.size}, diag);
    bool is_sound = module && llvm_verify(module, "the LLVM IR is malformed", diag);
    LLVMDisposeModule(module);
    arena_free(&arena);
    return is_sound;
}

LLVMModuleRef llvm_read_text(LLVMContextRef context, Bytes text, Diagnostics *diag)
{
    return check_quietly(context, text, diag) ? parse(context, text, diag) : NULL;
}

Bytes llvm_write_bitcode(LLVMModuleRef module, Arena *arena)
{
    return llvm_take_buffer(LLVMWriteBitcodeToMemoryBuffer(module), arena);
}

bool llvm_verify(LLVMModuleRef module, const char *what, Diagnostics *diag)
{
    char *message;
    bool broken = LLVMVerifyModule(module, LLVMReturnStatusAction, &message);
    if (broken)
        report(diag, what, message);
    else
        LLVMDisposeMessage(message);
    return !broken;
}

char *llvm_take_message(char *message, Arena *arena)
{
    char *copy = arena_strdup(arena, message);
    LLVMDisposeMessage(message);
    return copy;
}

char *llvm_take_error(LLVMErrorRef error, Arena *arena)
{
    char *message = LLVMGetErrorMessage(error);
    char *copy = arena_strdup(arena, message);
    LLVMDisposeErrorMessage(message);
    return copy;
}

Bytes llvm_take_buffer(LLVMMemoryBufferRef buffer, Arena *arena)
{
    size_t size = LLVMGetBufferSize(buffer);
    Bytes copy = {arena_copy(arena, LLVMGetBufferStart(buffer), size), size};
    LLVMDisposeMemoryBuffer(buffer);
    return copy;
}
