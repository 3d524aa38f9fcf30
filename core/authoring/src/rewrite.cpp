#include "farfield/authoring/rewrite.h"

#include "encoder.h"
#include "farfield/authoring/field_writer.h"
#include "farfield/formats/encoding.h"
#include "farfield/formats/field_reader.h"
#include "farfield/formats/values.h"
#include "farfield/scenario/scenario_file.h"
#include "yaml_emitter.h"
#include "yaml_patcher.h"

namespace farfield {
namespace {

using yaml::Value;

template <class Definition>
std::optional<Value> valueIn(const std::string& text) {
    std::vector<Diagnostic> ignored;
    const yaml::Tree tree(text, ignored);
    if (tree.root() == nullptr) {
        return std::nullopt;
    }
    Definition definition;
    readFields(*tree.root(), definition);
    return valueOf(definition);
}

/// After a pass, the text has its items in the value's own order.
void numberItems(Value& value) {
    for (std::size_t index = 0; index < value.items.size(); ++index) {
        Value& item = value.items[index];
        if (item.lineage) {
            item.lineage = static_cast<int>(index);
        }
        numberItems(item);
    }
}

template <class Definition>
Rewritten rewriteAny(const std::string& original, const Definition& definition) {
    const Result<std::string> decoded = decodeText(original);
    std::string text = decoded ? *decoded : "";
    Value wanted = valueOf(definition);
    bool keptAll = true;
    // A change to an anchored value reaches its aliases, which the next pass then gives values of their own.
    constexpr int mostPasses = 8;
    for (int pass = 0; pass < mostPasses && decoded && !original.empty(); ++pass) {
        const std::optional<Value> present = valueIn<Definition>(text);
        if (present == wanted && (pass > 0 || yaml::inPlace(wanted))) {
            return {pass == 0 ? original : encodeLike(original, text), keptAll};
        }
        const std::optional<yaml::Spans> spans = present ? yaml::findSpans(text) : std::nullopt;
        if (!present || !spans) {
            break;
        }
        const yaml::Patched patched =
            yaml::patch(*spans, *present, wanted, pass == 0 ? yaml::Aliases::leave : yaml::Aliases::replace);
        text = patched.text;
        keptAll = keptAll && patched.keptAll;
        numberItems(wanted);
    }
    return {encodeLike(original, yaml::Emitter().document(wanted)), original.empty()};
}

} // namespace

Rewritten rewrite(const std::string& original, const World& world) {
    return rewriteAny(original, world);
}

Rewritten rewrite(const std::string& original, const Scenario& scenario) {
    return rewriteAny(original, scenario);
}

std::optional<std::string> replaceKey(const std::string& original, const FieldPath& path,
                                      const std::optional<std::string>& name) {
    const Result<std::string> decoded = decodeText(original);
    const std::optional<yaml::Spans> spans = decoded ? yaml::findSpans(*decoded) : std::nullopt;
    if (!spans) {
        return std::nullopt;
    }
    // Two values that differ only in that the key is absent from the second.
    std::array<Value, 2> values;
    std::array tips{values.data(), &values[1]};
    const yaml::Span* span = &spans->root;
    const yaml::Span::Item* item = nullptr;
    for (const std::string& step : path) {
        const bool isList = span->kind == yaml::Span::Kind::list;
        const std::size_t index = isList ? parseIndex(step).value_or(SIZE_MAX) : 0;
        item = !isList ? span->find(step) : index < span->items.size() ? &span->items[index] : nullptr;
        if (item == nullptr) {
            return std::nullopt;
        }
        for (Value*& tip : tips) {
            tip->kind = isList ? Value::Kind::list : Value::Kind::mapping;
            tip->items.resize(isList ? span->items.size() : 1);
            for (std::size_t other = 0; isList && other < tip->items.size(); ++other) {
                tip->items[other].lineage = static_cast<int>(other);
            }
            tip = &tip->items[index];
            tip->key = isList ? "" : step;
        }
        span = &item->value;
    }
    if (item == nullptr || tips[0]->key.empty()) {
        return std::nullopt;
    }
    if (name) {
        std::string text = spans->text;
        return encodeLike(original, text.replace(item->key.body, item->key.end - item->key.body,
                                                 yaml::Emitter(spans->isJson).text(*name)));
    }
    tips[0]->kind = Value::Kind::scalar;
    tips[1]->isDefault = true;
    return encodeLike(original, yaml::patch(*spans, values[0], values[1], yaml::Aliases::leave).text);
}

} // namespace farfield
