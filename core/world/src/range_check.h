#pragma once

#include "farfield/scenario/scenario_fields.h"
#include "problem_list.h"

namespace farfield::fields {

/// Checks each value against the range that its description gives.
class RangeCheck {
public:
    explicit RangeCheck(ProblemList& problems) : problems_(problems) {}

    template <class T>
    void check(const T& record, Record) {
        describe(Of<T>{}, [&](const Field& field, auto member, auto kind) {
            const auto scope = problems_.enter(field.key);
            key_ = field.key;
            this->checkValue(record.*member, kind);
        });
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
        for (std::size_t place = 0; place < list.size(); ++place) {
            const auto scope = problems_.enter(place);
            checkValue(list[place], kind.item);
        }
    }

    void check(std::int64_t value, Integer kind) {
        if (value < kind.min) {
            fail("must be at least ", kind.min, ", not ", value);
        } else if (value > kind.max) {
            fail("is ", value, ", past the limit of ", kind.max);
        }
    }

    void check(double value, Number kind) {
        const std::string unit = kind.unit.empty() ? "" : text::join(" ", kind.unit);
        if (!(value >= kind.min)) {
            fail("must be at least ", kind.min, unit, ", not ", value);
        } else if (value > kind.max) {
            fail("is ", value, ", past the limit of ", kind.max, unit);
        }
    }

    void check(Bytes value, Size kind) {
        if (value > kind.max) {
            fail("is past the limit of ", text::bytes(kind.max));
        }
    }

    void check(Bytes value, Throughput) {
        if (value == 0) {
            fail("must be at least 1 B/s");
        }
    }

    void check(Time value, Duration kind) {
        if (value < kind.min) {
            fail(kind.min == Time{0} ? "must not be negative" : "must be more than 0");
        } else if (value > limits::duration) {
            fail("is past the limit of ", toSeconds(limits::duration), " s");
        }
    }

    void check(const Vec3& value, Position) {
        if (!limits::allows(value)) {
            fail("must be finite and within the limit of 10^12 m");
        }
    }

    void check(const IndexRange& range, Range) {
        if (range.min > range.max) {
            fail("runs backwards; write ", range.max, "..", range.min);
        } else if (range.min < -limits::index || range.max > limits::index) {
            fail("is past the limit of 2^62 for an index");
        }
    }

    void check(const std::string& name, Name) {
        if (name.empty()) {
            fail("must not be empty");
        }
    }

    void check(const AxisSizes& sizes, Sizes) {
        if (sizes.each.empty()) {
            check(sizes, Record{});
        } else if (std::ssize(sizes.each) > limits::cellsPerAxis) {
            fail("has ", sizes.each.size(), " cells, past the limit of ", limits::cellsPerAxis, " along an axis");
        } else {
            check(sizes.each, ListOf<Number>{cellSize});
        }
    }

    void check(const Storage& storage, StorageModel) { check(storage, Record{}); }

    void check(const Step& step, AnyStep) {
        key_ = stepNames[step.index()];
        const auto scope = problems_.enter(key_);
        const auto checkArgument = [this](const auto& value, auto kind) { this->check(value, kind); };
        std::visit([&](const auto& typed) { describeArgument(typed, checkArgument); }, step);
    }

    // Every value of these kinds is in range.
    void check(const std::string&, Text) {}
    void check(bool, Flag) {}
    void check(const EndlessAxes&, AxisNames) {}
    void check(const Tracking&, TrackedGroupings) {}
    void check(const std::vector<BlueprintChoice>&, BlueprintMap) {}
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
