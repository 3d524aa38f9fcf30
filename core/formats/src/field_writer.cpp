#include "field_writer.h"

#include "farfield/formats/values.h"
#include "farfield/world/scenario_fields.h"
#include "farfield/world/text.h"

namespace farfield {
namespace {

using namespace fields;
using yaml::Value;

Value word(std::string_view text) {
    return {Value::Kind::scalar, std::string(text)};
}

Value keyed(std::string_view key, Value value) {
    value.key = key;
    return value;
}

/// A class, so that its overloads can call each other in any order.
struct Writer {
    template <class T>
    static Value write(const T& record, Record) {
        [[maybe_unused]] static const T defaults{}; // GCC 12 misses its use
        Value mapping{Value::Kind::mapping};
        describe(Of<T>{}, [&](const Field& field, auto member, auto kind) {
            Value& value = mapping.items.emplace_back(keyed(field.key, writeValue(record.*member, kind)));
            // A box reads more easily with its LOD, whichever that is.
            value.isDefault = field.presence != required && record.*member == defaults.*member &&
                              !(std::is_base_of_v<CellBox, T> && field.key == "lod");
        });
        return mapping;
    }

    template <class T, class Kind>
    static Value writeValue(const T& value, Kind kind) {
        if constexpr (requires { value.has_value(); }) {
            return value ? write(*value, kind) : Value{};
        } else {
            return write(value, kind);
        }
    }

    template <class T, class Kind>
    static Value write(const std::vector<T>& items, ListOf<Kind> kind) {
        Value list{Value::Kind::list};
        list.items.reserve(items.size());
        for (const T& item : items) {
            list.items.push_back(writeValue(item, kind.item));
            if constexpr (requires { item.lineage; }) {
                list.items.back().lineage = item.lineage.place;
            }
        }
        return list;
    }

    static Value write(bool value, Flag) { return word(value ? "true" : "false"); }
    static Value write(double value, Number) { return word(text::number(value == 0 ? 0.0 : value)); } // never -0
    static Value write(std::int64_t value, Integer) { return word(std::to_string(value)); }
    static Value write(Bytes value, Size) { return word(spellSize(value)); }
    static Value write(Bytes value, Throughput) { return word(spellSize(value) + "/s"); }
    static Value write(Time value, Duration) { return word(spellTime(value)); }
    static Value write(const IndexRange& value, Range) { return word(spellRange(value)); }
    static Value write(const std::string& value, Text) { return {Value::Kind::scalar, value, true}; }
    static Value write(const std::string& value, Name) { return write(value, Text{}); }

    template <class T, std::size_t count>
    static Value write(T value, const Choice<count>& kind) {
        return word(kind.words[static_cast<std::size_t>(value)]);
    }

    static Value write(const Vec3& value, Position) {
        return write(std::vector{value.x, value.y, value.z}, ListOf<Number>{metres});
    }

    static Value write(const AxisSizes& sizes, Sizes) {
        return sizes.each.empty() ? write(sizes, Record{}) : write(sizes.each, ListOf<Number>{cellSize});
    }

    static Value write(const EndlessAxes& axes, AxisNames) {
        Value list{Value::Kind::list};
        for (const auto& [endless, name] :
             {std::pair{axes.rows, "rows"}, {axes.columns, "columns"}, {axes.layers, "layers"}}) {
            if (endless) {
                list.items.push_back(word(name));
            }
        }
        return list;
    }

    static Value write(std::vector<BlueprintChoice> choices, BlueprintMap) {
        // Their order means nothing, so it must not make two values differ.
        std::sort(choices.begin(), choices.end(), [](const auto& a, const auto& b) { return a.grouping < b.grouping; });
        Value mapping{Value::Kind::mapping};
        for (const BlueprintChoice& choice : choices) {
            mapping.items.push_back(keyed(choice.grouping, write(choice.blueprint, Name{})));
        }
        return mapping;
    }

    static Value write(const Tracking& tracking, TrackedGroupings) {
        return tracking.all || tracking.groupings.empty() ? write(tracking.all, Flag{})
                                                          : write(tracking.groupings, ListOf<Name>{});
    }

    static Value write(const Storage& storage, StorageModel) {
        return storage == Storage{storage.preset} ? write(storage.preset, storagePresets) : write(storage, Record{});
    }

    static Value write(const Step& step, AnyStep) {
        Value result = word(stepNames[step.index()]);
        const auto writeArgument = [&](const auto& value, auto kind) {
            result = {.kind = Value::Kind::mapping, .items = {keyed(stepNames[step.index()], write(value, kind))}};
        };
        std::visit([&](const auto& typed) { describeArgument(typed, writeArgument); }, step);
        return result;
    }
};

template <class Definition>
Value documentOf(const Definition& definition, std::string_view format) {
    Value root = Writer::write(definition, Record{});
    root.items.insert(root.items.begin(), keyed("format", word(format)));
    return root;
}

} // namespace

Value valueOf(const World& world) {
    return documentOf(world, "farfield-world/1");
}

Value valueOf(const Scenario& scenario) {
    return documentOf(scenario, "farfield-scenario/1");
}

} // namespace farfield
