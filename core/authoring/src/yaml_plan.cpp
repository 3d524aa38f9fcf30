#include "yaml_plan.h"

namespace farfield::yaml {
namespace {

using Matches = std::vector<std::optional<std::size_t>>;

/// Steps of two kinds have nothing in common.
bool alike(const Value& a, const Value& b) {
    const bool areSteps = a.kind == Value::Kind::mapping && b.kind == a.kind && !a.items.empty() && !b.items.empty();
    return areSteps ? a.items.front().key == b.items.front().key : a.isCollection() == b.isCollection();
}

/// For items without an identity: the ends that agree, then equal items, then whatever is left in order.
Matches matchByValue(const std::vector<Value>& before, const std::vector<Value>& after) {
    Matches matches(after.size());
    const std::size_t shorter = std::min(before.size(), after.size());
    std::size_t head = 0;
    for (; head < shorter && before[head] == after[head]; ++head) {
        matches[head] = head;
    }
    std::size_t tail = 0;
    for (; head + tail < shorter && before[before.size() - 1 - tail] == after[after.size() - 1 - tail]; ++tail) {
        matches[after.size() - 1 - tail] = before.size() - 1 - tail;
    }
    std::vector<std::size_t> free;
    for (std::size_t index = head; index < before.size() - tail; ++index) {
        free.push_back(index);
    }
    const auto matchWith = [&](const auto& fits) {
        for (std::size_t index = head; index < after.size() - tail; ++index) {
            // Looking only so far keeps the cost in proportion to the list.
            const auto last = free.begin() + std::min<std::ptrdiff_t>(std::ssize(free), 256);
            const auto found = matches[index] ? last : std::find_if(free.begin(), last, [&](std::size_t old) {
                return fits(before[old], after[index]);
            });
            if (found != last) {
                matches[index] = *found;
                free.erase(found);
            }
        }
    };
    // In a position or a list of rings, the index gives a number its meaning, so equal numbers are not matched.
    if (before.size() != after.size() ||
        std::any_of(after.begin(), after.end(), [](const Value& item) { return item.isCollection(); })) {
        matchWith(std::equal_to<>());
    }
    matchWith(alike);
    return matches;
}

Matches matchByLineage(const std::vector<Value>& before, const std::vector<Value>& after) {
    Matches matches(after.size());
    std::vector<bool> taken(before.size());
    const auto take = [&](std::size_t index, std::size_t old) {
        if (!matches[index] && old < before.size() && !taken[old]) {
            matches[index] = old;
            taken[old] = true;
        }
    };
    for (std::size_t index = 0; index < after.size(); ++index) {
        take(index, static_cast<std::size_t>(after[index].lineage.value_or(-1)));
    }
    for (std::size_t index = 0; index < std::min(before.size(), after.size()); ++index) {
        if (before[index] == after[index]) { // deleted and made again
            take(index, index);
        }
    }
    return matches;
}

std::vector<Planned> planList(const Value& before, const Value& after) {
    const bool byLineage = !after.items.empty() && after.items.front().lineage;
    const Matches matches = (byLineage ? matchByLineage : matchByValue)(before.items, after.items);
    std::vector<Planned> items;
    items.reserve(matches.size());
    for (std::size_t index = 0; index < matches.size(); ++index) {
        const std::optional<std::size_t> old = matches[index];
        items.push_back({old, old ? &before.items[*old] : nullptr, &after.items[index]});
    }
    return items;
}

/// A number that goes back to its default stays written, with its comment. A key whose value is now empty is removed.
bool removesKey(const Span& span, const Value& after) {
    const bool isEmpty = after.text.empty() && std::all_of(after.items.begin(), after.items.end(),
                                                           [](const Value& item) { return item.isDefault; });
    const bool holdsMore = span.kind == Span::Kind::mapping && after.kind == Value::Kind::mapping;
    return after.isDefault && isEmpty && !holdsMore && (!span.isBlock() || after.kind == Value::Kind::null);
}

std::vector<Planned> planMapping(const Span& span, const Value& before, const Value& after) {
    std::vector<Planned> items;
    for (std::size_t index = 0; index < span.items.size(); ++index) {
        const Span::Item& item = span.items[index];
        const Value* was = before.find(item.key.text);
        const Value* is = after.find(item.key.text);
        if (was == nullptr && is == nullptr) {
            items.push_back({index});
        } else if (is != nullptr && (was == nullptr || *was == *is || !removesKey(item.value, *is))) {
            items.push_back({index, was != nullptr ? was : &absent(), is});
        }
    }
    // A new key goes after the one that comes before it in the format.
    auto next = items.begin() + (span.find("<<") == span.items.data() && !items.empty() ? 1 : 0);
    for (const Value& value : after.items) {
        const auto written =
            std::find_if(items.begin(), items.end(), [&value](const Planned& item) { return item.after == &value; });
        const Value* was = before.find(value.key);
        if (written != items.end()) {
            next = std::max(next, written + 1);
        } else if (span.find(value.key) == nullptr && (was == nullptr || *was != value)) {
            next = items.insert(next, {std::nullopt, nullptr, &value}) + 1;
        }
    }
    return items;
}

} // namespace

const Value& absent() {
    static const Value nothing;
    return nothing;
}

std::vector<Planned> plan(const Span& span, const Value& before, const Value& after) {
    return span.kind == Span::Kind::list ? planList(before, after) : planMapping(span, before, after);
}

} // namespace farfield::yaml
