#pragma once

#include "slab.h"

namespace farfield::detail {

inline constexpr std::uint64_t goldenRatio = 0x9E3779B97F4A7C15;

/// The upper bits are the well-mixed ones.
inline std::uint64_t hashOf(std::uint64_t key) {
    key *= goldenRatio;
    return (key ^ (key >> 32)) * goldenRatio;
}

/// From a key to an Index, by linear probing. It allocates only to grow, where std::unordered_map does for each key,
/// and it cannot be iterated, so that no result can depend on its order.
template <class Key>
class IndexMap {
public:
    Index find(const Key& key) const { return slots_[probe(key)].value; }

    void prefetch(const Key& key) const { detail::prefetch(slots_[home(key)]); }

    /// Returns the value that was there, or `none`.
    Index exchange(const Key& key, Index value) {
        Slot& slot = slots_[probe(key)];
        const Index previous = slot.value;
        slot = {key, value};
        if (previous == none && ++size_ * 3 > slots_.size()) {
            grow();
        }
        return previous;
    }

    /// The key must be present.
    void erase(const Key& key) {
        std::size_t gap = probe(key);
        for (std::size_t at = (gap + 1) & mask_; slots_[at].value != none; at = (at + 1) & mask_) {
            if (((at - home(slots_[at].key)) & mask_) >= ((at - gap) & mask_)) {
                slots_[gap] = slots_[at];
                gap = at;
            }
        }
        slots_[gap].value = none;
        --size_;
    }

private:
    struct Slot {
        Key key{};
        Index value = none;
    };

    std::size_t home(const Key& key) const { return (hashOf(key) >> 32) & mask_; }

    std::size_t probe(const Key& key) const {
        std::size_t at = home(key);
        while (slots_[at].value != none && !(slots_[at].key == key)) {
            at = (at + 1) & mask_;
        }
        return at;
    }

    void grow() {
        std::vector<Slot> old(slots_.size() * 2);
        old.swap(slots_);
        mask_ = slots_.size() - 1;
        for (const Slot& slot : old) {
            if (slot.value != none) {
                slots_[probe(slot.key)] = slot;
            }
        }
    }

    std::vector<Slot> slots_ = std::vector<Slot>(16);
    std::size_t mask_ = 15;
    std::size_t size_ = 0;
};

/// Items grouped by a key, newest first. An item is in at most one chain.
class Chains {
public:
    Index first(std::uint64_t key) const { return heads_.find(key); }
    Index next(Index item) const { return links_[item].next; }

    void add(std::uint64_t key, Index item) {
        if (item >= links_.size()) {
            links_.resize(item + 1);
        }
        const Index head = heads_.exchange(key, item);
        links_[item] = {none, head};
        if (head != none) {
            links_[head].previous = item;
        }
    }

    void remove(std::uint64_t key, Index item) {
        const Links links = links_[item];
        if (links.next != none) {
            links_[links.next].previous = links.previous;
        }
        if (links.previous != none) {
            links_[links.previous].next = links.next;
        } else if (links.next != none) {
            heads_.exchange(key, links.next);
        } else {
            heads_.erase(key);
        }
    }

private:
    struct Links {
        Index previous = none;
        Index next = none;
    };

    IndexMap<std::uint64_t> heads_;
    std::vector<Links> links_;
};

} // namespace farfield::detail
