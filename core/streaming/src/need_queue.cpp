#include "need_queue.h"

#include <bit>
#include <span>

namespace farfield::detail {
namespace {

constexpr std::size_t fewPlaces = 12;
constexpr int mostBucketBits = 10;

/// Spreads the places over about as many buckets as there are places, and does the same to any bucket that is still
/// large. Comparing needs two by two is mostly mispredicted branches, and took a tenth of an update.
void spread(std::span<Place> places, std::span<Place> spare) {
    std::uint64_t least = UINT64_MAX;
    std::uint64_t most = 0;
    for (const Place& place : places) {
        least = std::min(least, place.need);
        most = std::max(most, place.need);
    }
    if (least == most) {
        std::sort(places.begin(), places.end());
        return;
    }
    const int bits = std::min(static_cast<int>(std::bit_width(places.size())) + 1, mostBucketBits);
    const int shift = std::max(static_cast<int>(std::bit_width(most - least)) - bits, 0);
    const std::size_t buckets = ((most - least) >> shift) + 1;
    std::array<Index, (1 << mostBucketBits) + 1> starts;
    std::fill_n(starts.begin(), buckets + 1, 0);
    for (const Place& place : places) {
        ++starts[((place.need - least) >> shift) + 1];
    }
    Index largest = 0;
    for (std::size_t bucket = 1; bucket <= buckets; ++bucket) {
        largest = std::max(largest, starts[bucket]);
        starts[bucket] += starts[bucket - 1];
    }
    for (const Place& place : places) {
        spare[starts[(place.need - least) >> shift]++] = place;
    }
    std::copy_n(spare.begin(), places.size(), places.begin());
    for (std::size_t bucket = 0, first = 0; largest > fewPlaces && bucket < buckets; first = starts[bucket++]) {
        if (starts[bucket] - first > fewPlaces) {
            spread(places.subspan(first, starts[bucket] - first), spare);
        }
    }
}

} // namespace

void sortByNeed(std::vector<Place>& places) {
    if (std::is_sorted(places.begin(), places.end())) {
        return;
    }
    const std::size_t count = places.size();
    if (count > fewPlaces) {
        places.resize(2 * count);
        spread(std::span(places).first(count), std::span(places).last(count));
        places.resize(count);
    }
    // No place is now more than a few from where it belongs.
    for (std::size_t next = 1; next < count; ++next) {
        for (std::size_t at = next; at > 0 && places[at] < places[at - 1]; --at) {
            std::swap(places[at], places[at - 1]);
        }
    }
}

} // namespace farfield::detail
