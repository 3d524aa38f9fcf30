#pragma once

#include "farfield/world/problem_list.h"
#include "farfield/world/ranges.h"

namespace farfield::fields {

/// Checks each value against the range that its description gives.
class RangeCheck {
public:
    explicit RangeCheck(ProblemList& problems) : problems_(problems) {}

    template <class T>
    void check(const T& record, Record) {
        describe(Of<T>{}, [&](const Field& field, auto member, auto kind) {
            this->checkField(field.key, record.*member, kind);
        });
    }

    /// Checks a value as the key `key` below the current path. It may be an optional.
    template <class T, class Kind>
    void checkField(std::string_view key, const T& value, Kind kind) {
        const auto scope = problems_.enter(key);
        key_ = key;
        checkValue(value, kind);
    }

private:
    template <class T, class Kind>
    void checkValue(const T& value, Kind kind) {
        if constexpr (requires { value.has_value(); }) {
            if (value) {
                check(*value, kind);
            }
        } else {
            check(value, kind);
        }
    }

    template <class T, class Kind>
    void check(const std::vector<T>& list, ListOf<Kind> kind) {
        for (std::size_t index = 0; index < list.size(); ++index) {
            const auto scope = problems_.enter(index);
            checkValue(list[index], kind.item);
        }
    }

    template <class T, class Kind>
        requires requires(T value, Kind kind) { rangeError(value, kind); }
    void check(const T& value, Kind kind) {
        if (const std::optional<std::string> error = rangeError(value, kind)) {
            fail(*error);
        }
    }

    void check(const AxisSizes& sizes, Sizes) {
        if (sizes.each.empty()) {
            check(sizes, Record{});
        } else if (!inRange(std::ssize(sizes.each), axisCellCount)) {
            fail("has ", sizes.each.size(), " cells, past the limit of ", limits::cellsPerAxis, " along an axis");
        } else {
            check(sizes.each, ListOf<Number>{cellSize});
        }
    }

    void check(const Storage& storage, StorageModel) { check(storage, Record{}); }

    template <class T, std::derived_from<CustomKind> Kind>
    void check(const T& value, Kind kind) {
        checkCustom(*this, value, kind);
    }

    // Every value of these kinds is in range.
    void check(const std::string&, Text) {}
    void check(bool, Flag) {}
    void check(const EndlessAxes&, AxisNames) {}
    void check(const Tracking&, TrackedGroupings) {}
    void check(const std::vector<BlueprintChoice>&, BlueprintMap) {}
    void check(const std::vector<BlueprintChoice>&, BlueprintChanges) {}
    void check(const std::vector<SwitchCondition>&, SwitchConditions) {}
    template <class T, std::size_t count>
    void check(T, const Choice<count>&) {}

    template <class... Parts>
    void fail(const Parts&... parts) {
        problems_.error("", text::quote(key_), " ", parts...);
    }

    ProblemList& problems_;
    std::string_view key_;
};

} // namespace farfield::fields
