/* nvToolsExt.h: NVTX annotations. They speak to a tool attached from outside, and with none
 * attached they do nothing, on a GPU as here. */
#ifndef __JITCU_NVTX_H__
#define __JITCU_NVTX_H__

#include <stddef.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_NO_PUSH_POP_TRACKING (-2)
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

typedef uint64_t nvtxRangeId_t;
typedef enum nvtxColorType_t { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;

typedef enum nvtxMessageType_t {
    NVTX_MESSAGE_UNKNOWN,
    NVTX_MESSAGE_TYPE_ASCII,
    NVTX_MESSAGE_TYPE_UNICODE,
} nvtxMessageType_t;

typedef struct nvtxEventAttributes_v2 {
    uint16_t version, size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t payloadType, reserved0;
    union {
        uint64_t ullValue;
        int64_t llValue;
        double dValue;
    } payload;
    int32_t messageType;
    union {
        const char *ascii;
        const wchar_t *unicode;
    } message;
} nvtxEventAttributes_t;

#define __JITCU_NVTX(Result, name, Parameter, result) \
    static inline Result name(Parameter ignored)      \
    {                                                 \
        (void)ignored;                                \
        return result;                                \
    }

__JITCU_NVTX(void, nvtxMarkA, const char *, )
__JITCU_NVTX(void, nvtxMarkEx, const nvtxEventAttributes_t *, )
__JITCU_NVTX(int, nvtxRangePushA, const char *, NVTX_NO_PUSH_POP_TRACKING)
__JITCU_NVTX(int, nvtxRangePushEx, const nvtxEventAttributes_t *, NVTX_NO_PUSH_POP_TRACKING)
__JITCU_NVTX(nvtxRangeId_t, nvtxRangeStartA, const char *, 0)
__JITCU_NVTX(nvtxRangeId_t, nvtxRangeStartEx, const nvtxEventAttributes_t *, 0)
__JITCU_NVTX(void, nvtxRangeEnd, nvtxRangeId_t, )

static inline int nvtxRangePop(void)
{
    return NVTX_NO_PUSH_POP_TRACKING;
}

static inline void nvtxNameOsThreadA(uint32_t thread, const char *name)
{
    (void)thread;
    (void)name;
}

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxNameOsThread nvtxNameOsThreadA

#endif
