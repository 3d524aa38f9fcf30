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
    for (std::size_t place = head; place < before.size() - tail; ++place) {
        free.push_back(place);
    }
    const auto matchWith = [&](const auto& fits) {
        for (std::size_t place = head; place < after.size() - tail; ++place) {
            // Looking only so far keeps the cost in proportion to the list.
            const auto last = free.begin() + std::min<std::ptrdiff_t>(std::ssize(free), 256);
            const auto found = matches[place] ? last : std::find_if(free.begin(), last, [&](std::size_t old) {
                return fits(before[old], after[place]);
            });
            if (found != last) {
                matches[place] = *found;
                free.erase(found);
            }
        }
    };
    // The figures of a position or of rings mean what their places say.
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
    const auto take = [&](std::size_t place, std::size_t old) {
        if (!matches[place] && old < before.size() && !taken[old]) {
            matches[place] = old;
            taken[old] = true;
        }
    };
    for (std::size_t place = 0; place < after.size(); ++place) {
        take(place, static_cast<std::size_t>(after[place].lineage.value_or(-1)));
    }
    for (std::size_t place = 0; place < std::min(before.size(), after.size()); ++place) {
        if (before[place] == after[place]) { // deleted and made again
            take(place, place);
        }
    }
    return matches;
}

std::vector<Planned> planList(const Value& before, const Value& after) {
    const bool byLineage = !after.items.empty() && after.items.front().lineage;
    const Matches matches = (byLineage ? matchByLineage : matchByValue)(before.items, after.items);
    std::vector<Planned> items;
    items.reserve(matches.size());
    for (std::size_t place = 0; place < matches.size(); ++place) {
        const std::optional<std::size_t> old = matches[place];
        items.push_back({old, old ? &before.items[*old] : nullptr, &after.items[place]});
    }
    return items;
}

/// A figure that goes back to its default stays written, with its comment. What is now nothing goes.
bool vanishes(const Span& span, const Value& after) {
    const bool hollow = after.text.empty() && std::all_of(after.items.begin(), after.items.end(),
                                                          [](const Value& item) { return item.isDefault; });
    const bool holdsMore = span.kind == Span::Kind::mapping && after.kind == Value::Kind::mapping;
    return after.isDefault && hollow && !holdsMore && (!span.isBlock() || after.kind == Value::Kind::null);
}

std::vector<Planned> planMapping(const Span& span, const Value& before, const Value& after) {
    std::vector<Planned> items;
    for (std::size_t place = 0; place < span.items.size(); ++place) {
        const Span::Item& item = span.items[place];
        const Value* was = before.find(item.key.text);
        const Value* is = after.find(item.key.text);
        if (was == nullptr && is == nullptr) {
            items.push_back({place});
        } else if (is != nullptr && (was == nullptr || *was == *is || !vanishes(item.value, *is))) {
            items.push_back({place, was != nullptr ? was : &absent(), is});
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
