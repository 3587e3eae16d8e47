cdef extern from *:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    #define plan_lowest_bit _tzcnt_u64
    #define plan_prefetch(element) ((void) 0)
    #else
    #define plan_lowest_bit __builtin_ctzll
    #define plan_prefetch(element) __builtin_prefetch(&(element))
    #endif
    """
    int lowest_bit "plan_lowest_bit"(unsigned long long word) noexcept
    void prefetch "plan_prefetch"(unsigned int element) noexcept
