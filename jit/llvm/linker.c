/* linker.c: one LLJIT, used only as a linker, with a JITDylib for each piece of code.
 * The C API can empty a JITDylib but not delete one, so the empty ones are kept for reuse. */
#include "jit/llvm/linker.h"

#include "jit/llvm/perf_map.h"
#include "jit/llvm/session.h"
#include "jit/module/names.h"
#include "support/panic.h"

#include <llvm-c/LLJIT.h>
#include <llvm-c/LLJITUtils.h>
#include <pthread.h>

/* One call of linker_load. */
typedef struct Loading {
    Linker *linker;
    const LinkJob *job;
    Diagnostics *diag;
    Arena arena;
    Linked *linked;
    void *entry;
    const char *failure; /* the first thing that ORC complained of */
} Loading;

struct Linked {
    Linker *linker;
    LLVMOrcJITDylibRef dylib;
    Linked *next_unused;
};

struct Linker {
    pthread_mutex_t lock;
    Arena arena;
    LLVMOrcLLJITRef orc; /* made on first use */
    LLVMOrcExecutionSessionRef session;
    Linked *unused;
    unsigned dylib_count;
    bool announces;   /* to debuggers */
    Loading *loading; /* for ORC's callbacks, which run inside linker_load */
};

Linker *linker_create(void)
{
    Linker *linker = must_calloc(1, sizeof *linker);
    pthread_mutex_init(&linker->lock, NULL);
    return linker;
}

void linker_free(Linker *linker)
{
    if (!linker)
        return;
    if (linker->orc)
        LLVMConsumeError(LLVMOrcDisposeLLJIT(linker->orc));
    pthread_mutex_destroy(&linker->lock);
    arena_free(&linker->arena);
    free(linker);
}

static void note_failure(void *argument, LLVMErrorRef error)
{
    Loading *loading = ((Linker *)argument)->loading;
    if (error && loading && !loading->failure)
        loading->failure = llvm_take_error(error, &loading->arena);
    else
        LLVMConsumeError(error);
}

static bool start_orc(Linker *linker)
{
    note_failure(linker, LLVMOrcCreateLLJIT(&linker->orc, NULL));
    if (!linker->orc)
        return false;
    linker->session = LLVMOrcLLJITGetExecutionSession(linker->orc);
    LLVMOrcExecutionSessionSetErrorReporter(linker->session, note_failure, linker);
    return true;
}

/* Defines those of the names that an object asks for which the job's resolver knows. */
static LLVMErrorRef resolve(LLVMOrcDefinitionGeneratorRef generator, void *argument,
                            LLVMOrcLookupStateRef *state, LLVMOrcLookupKind kind,
                            LLVMOrcJITDylibRef dylib, LLVMOrcJITDylibLookupFlags flags,
                            LLVMOrcCLookupSet wanted, size_t count)
{
    (void)generator, (void)state, (void)kind, (void)flags;
    Loading *loading = ((Linker *)argument)->loading;
    const JitResolver *resolver = &loading->job->resolver;
    LLVMOrcCSymbolMapPair *found = ARENA_ARRAY(&loading->arena, LLVMOrcCSymbolMapPair, count);
    size_t found_count = 0;
    for (size_t i = 0; i < count; i++) {
        const char *name = LLVMOrcSymbolStringPoolEntryStr(wanted[i].Name);
        void *address = resolver->find(resolver->user, name);
        if (address) {
            LLVMOrcRetainSymbolStringPoolEntry(wanted[i].Name);
            found[found_count++] = (LLVMOrcCSymbolMapPair){
                wanted[i].Name, {(uintptr_t)address, {LLVMJITSymbolGenericFlagsExported, 0}}};
        } else if (wanted[i].LookupFlags == LLVMOrcSymbolLookupFlagsRequiredSymbol) {
            diag_error(loading->diag, NOWHERE, "undefined reference to '%s'",
                       name_demangled(&loading->arena, name));
        }
    }
    return found_count ? LLVMOrcJITDylibDefine(dylib, LLVMOrcAbsoluteSymbols(found, found_count))
                       : LLVMErrorSuccess;
}

static Linked *take_dylib(Linker *linker)
{
    Linked *linked = linker->unused;
    if (linked) {
        linker->unused = linked->next_unused;
        return linked;
    }
    linked = ARENA_NEW(&linker->arena, Linked);
    linked->linker = linker;
    linked->dylib = LLVMOrcExecutionSessionCreateBareJITDylib(
        linker->session, arena_printf(&linker->arena, "code.%u", linker->dylib_count++));
    LLVMOrcJITDylibAddGenerator(linked->dylib,
                                LLVMOrcCreateCustomCAPIDefinitionGenerator(resolve, linker, NULL));
    return linked;
}

static void give_back(Linked *linked)
{
    Linker *linker = linked->linker;
    LLVMConsumeError(LLVMOrcJITDylibClear(linked->dylib));
    LLVMOrcSymbolStringPoolClearDeadEntries(
        LLVMOrcExecutionSessionGetSymbolStringPool(linker->session));
    linked->next_unused = linker->unused;
    linker->unused = linked;
}

static void receive_entry(LLVMErrorRef error, LLVMOrcCSymbolMapPairs found, size_t count,
                          void *argument)
{
    Loading *loading = argument;
    if (error)
        note_failure(loading->linker, error);
    else if (count)
        loading->entry = (void *)(uintptr_t)found[0].Sym.Address;
}

/* Asking for the entry is what makes ORC link. Having no threads, it answers at once. */
static void look_up_entry(Loading *loading)
{
    LLVMOrcExecutionSessionRef session = loading->linker->session;
    LLVMOrcCJITDylibSearchOrderElement where = {loading->linked->dylib,
                                                LLVMOrcJITDylibLookupFlagsMatchAllSymbols};
    LLVMOrcCLookupSetElement what = {LLVMOrcExecutionSessionIntern(session, loading->job->entry),
                                     LLVMOrcSymbolLookupFlagsRequiredSymbol};
    LLVMOrcExecutionSessionLookup(session, LLVMOrcLookupKindStatic, &where, 1, &what, 1,
                                  receive_entry, loading);
}

static void load(void *argument)
{
    Loading *loading = argument;
    Linker *linker = loading->linker;
    const LinkJob *job = loading->job;
    if (!linker->orc && !start_orc(linker))
        return;
    if (job->debug && !linker->announces) {
        /* Code that a debugger cannot be told about still runs. */
        LLVMConsumeError(LLVMOrcLLJITEnableDebugSupport(linker->orc));
        linker->announces = true;
    }
    loading->linked = take_dylib(linker);
    for (const Bytes *object = job->objects; object < job->objects + job->object_count; object++) {
        LLVMMemoryBufferRef copy =
            LLVMCreateMemoryBufferWithMemoryRangeCopy(object->data, object->size, job->title);
        note_failure(linker, LLVMOrcLLJITAddObjectFile(linker->orc, loading->linked->dylib, copy));
    }
    if (!loading->failure)
        look_up_entry(loading);
    if (loading->entry)
        perf_map_add(job->objects[0], job->entry, loading->entry, job->title);
    else
        give_back(loading->linked);
}

Linked *linker_load(Linker *linker, const LinkJob *job, void **entry, Diagnostics *diag)
{
    Loading loading = {.linker = linker, .job = job, .diag = diag};
    size_t errors = diag->errors;
    Panic caught;
    pthread_mutex_lock(&linker->lock);
    linker->loading = &loading;
    if (!panic_protect(load, &loading, &caught))
        loading.failure = caught.message;
    linker->loading = NULL;
    pthread_mutex_unlock(&linker->lock);

    if (!loading.entry && diag->errors == errors)
        diag_error(diag, NOWHERE, "cannot link %s: %s", job->title,
                   loading.failure ? loading.failure : "it has no entry");
    arena_free(&loading.arena);
    *entry = loading.entry;
    return loading.entry ? loading.linked : NULL;
}

void linker_unload(Linked *linked)
{
    if (!linked)
        return;
    pthread_mutex_lock(&linked->linker->lock);
    give_back(linked);
    pthread_mutex_unlock(&linked->linker->lock);
}
