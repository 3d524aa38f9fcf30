#pragma once

#include "farfield/farfield.h"
#include "farfield/streaming/events.h"
#include "farfield/streaming/views.h"

#include <limits>

// The C constant for each C++ enumerator. The C values are frozen and the C++ ones are not, so never cast between them.
// A new enumerator does not compile until it has a case here, with a new constant of its own in farfield.h.
#ifdef _MSC_VER
#pragma warning(push)
#pragma warning(error : 4061 4062)
#else
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wswitch"
#pragma GCC diagnostic error "-Wswitch-enum"
#endif

namespace farfield::capi {

/// For a number that is no enumerator. It matches no constant, so a host skips it.
inline constexpr std::int32_t noConstant = -1;

constexpr std::int32_t toC(EventKind kind) {
    switch (kind) {
    case EventKind::load:
        return FARFIELD_EVENT_LOAD;
    case EventKind::cancel:
        return FARFIELD_EVENT_CANCEL;
    case EventKind::adopt:
        return FARFIELD_EVENT_ADOPT;
    case EventKind::attach:
        return FARFIELD_EVENT_ATTACH;
    case EventKind::detach:
        return FARFIELD_EVENT_DETACH;
    case EventKind::pool:
        return FARFIELD_EVENT_POOL;
    case EventKind::reuse:
        return FARFIELD_EVENT_REUSE;
    case EventKind::free:
        return FARFIELD_EVENT_FREE;
    case EventKind::playerEnteredCell:
        return FARFIELD_EVENT_PLAYER_ENTERED_CELL;
    case EventKind::originShifted:
        return FARFIELD_EVENT_ORIGIN_SHIFTED;
    case EventKind::loadAsset:
        return FARFIELD_EVENT_LOAD_ASSET;
    case EventKind::cancelAsset:
        return FARFIELD_EVENT_CANCEL_ASSET;
    case EventKind::adoptAsset:
        return FARFIELD_EVENT_ADOPT_ASSET;
    case EventKind::freeAsset:
        return FARFIELD_EVENT_FREE_ASSET;
    }
    return noConstant;
}

constexpr std::int32_t toC(Progress progress) {
    switch (progress) {
    case Progress::none:
        return FARFIELD_PROGRESS_NONE;
    case Progress::queued:
        return FARFIELD_PROGRESS_QUEUED;
    case Progress::loading:
        return FARFIELD_PROGRESS_LOADING;
    case Progress::awaitingRetry:
        return FARFIELD_PROGRESS_AWAITING_RETRY;
    case Progress::ready:
        return FARFIELD_PROGRESS_READY;
    case Progress::failed:
        return FARFIELD_PROGRESS_FAILED;
    }
    return noConstant;
}

constexpr std::int32_t toC(Side side) {
    switch (side) {
    case Side::west:
        return FARFIELD_SIDE_WEST;
    case Side::east:
        return FARFIELD_SIDE_EAST;
    case Side::south:
        return FARFIELD_SIDE_SOUTH;
    case Side::north:
        return FARFIELD_SIDE_NORTH;
    case Side::bottom:
        return FARFIELD_SIDE_BOTTOM;
    case Side::top:
        return FARFIELD_SIDE_TOP;
    }
    return noConstant;
}

constexpr std::int32_t toC(RegionState state) {
    switch (state) {
    case RegionState::unloaded:
        return FARFIELD_REGION_UNLOADED;
    case RegionState::preloaded:
        return FARFIELD_REGION_PRELOADED;
    case RegionState::loaded:
        return FARFIELD_REGION_LOADED;
    }
    return noConstant;
}

/// Whether each enumerator has a constant of its own, which is none of those that are `reserved`.
template <class Enum>
consteval bool constantsAreDistinct(std::initializer_list<std::int32_t> reserved = {}) {
    std::array<bool, 256> used{};
    for (const std::int32_t constant : reserved) {
        used.at(constant) = true;
    }
    for (int number = 0; number <= std::numeric_limits<std::underlying_type_t<Enum>>::max(); ++number) {
        if (const std::int32_t constant = toC(static_cast<Enum>(number)); constant != noConstant) {
            if (used.at(constant)) {
                return false;
            }
            used.at(constant) = true;
        }
    }
    return true;
}

static_assert(constantsAreDistinct<EventKind>({FARFIELD_EVENT_WARNING}), "each event kind needs its own C constant");
static_assert(constantsAreDistinct<Progress>(), "each kind of progress needs its own C constant");
static_assert(constantsAreDistinct<Side>(), "each side needs its own C constant");
static_assert(constantsAreDistinct<RegionState>(), "each state of a region needs its own C constant");

} // namespace farfield::capi

#ifdef _MSC_VER
#pragma warning(pop)
#else
#pragma GCC diagnostic pop
#endif
