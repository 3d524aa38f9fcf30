#include "need_queue.h"

#include <bit>
#include <span>

namespace farfield::detail {
namespace {

constexpr std::size_t fewEntries = 12;
constexpr int maxBucketBits = 10;

/// Distributes the entries over about as many buckets, and recurses into any bucket that is still large. A comparison
/// sort mostly mispredicts its branches here, which costs a tenth of an update.
void bucketSort(std::span<QueueEntry> entries, std::span<QueueEntry> scratch) {
    std::uint64_t lowest = UINT64_MAX;
    std::uint64_t highest = 0;
    for (const QueueEntry& entry : entries) {
        lowest = std::min(lowest, entry.need);
        highest = std::max(highest, entry.need);
    }
    if (lowest == highest) {
        if (!std::is_sorted(entries.begin(), entries.end())) {
            std::sort(entries.begin(), entries.end());
        }
        return;
    }
    const int bits = std::min(static_cast<int>(std::bit_width(entries.size())) + 1, maxBucketBits);
    const int shift = std::max(static_cast<int>(std::bit_width(highest - lowest)) - bits, 0);
    const std::size_t buckets = ((highest - lowest) >> shift) + 1;
    std::array<Index, (1 << maxBucketBits) + 1> starts;
    std::fill_n(starts.begin(), buckets + 1, 0);
    for (const QueueEntry& entry : entries) {
        ++starts[((entry.need - lowest) >> shift) + 1];
    }
    Index largest = 0;
    for (std::size_t bucket = 1; bucket <= buckets; ++bucket) {
        largest = std::max(largest, starts[bucket]);
        starts[bucket] += starts[bucket - 1];
    }
    for (const QueueEntry& entry : entries) {
        scratch[starts[(entry.need - lowest) >> shift]++] = entry;
    }
    std::copy_n(scratch.begin(), entries.size(), entries.begin());
    for (std::size_t bucket = 0, first = 0; largest > fewEntries && bucket < buckets; first = starts[bucket++]) {
        if (starts[bucket] - first > fewEntries) {
            bucketSort(entries.subspan(first, starts[bucket] - first), scratch);
        }
    }
}

} // namespace

void sortByNeed(std::vector<QueueEntry>& entries) {
    if (std::is_sorted(entries.begin(), entries.end())) {
        return;
    }
    const std::size_t count = entries.size();
    if (count > fewEntries) {
        entries.resize(2 * count);
        bucketSort(std::span(entries).first(count), std::span(entries).last(count));
        entries.resize(count);
    }
    // An insertion sort finishes it: each entry is at highest a few positions off.
    for (std::size_t next = 1; next < count; ++next) {
        for (std::size_t at = next; at > 0 && entries[at] < entries[at - 1]; --at) {
            std::swap(entries[at], entries[at - 1]);
        }
    }
}

} // namespace farfield::detail
