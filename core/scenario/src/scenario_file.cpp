#include "farfield/scenario/scenario_file.h"

#include "farfield/formats/field_reader.h"
#include "farfield/scenario/scenario_fields.h"

namespace farfield::fields {

void readCustom(FieldReader& reader, const yaml::Node& node, Step& step, AnyStep) {
    using yaml::Node;
    std::vector<Node::Entry> entries;
    std::copy_if(node.entries.begin(), node.entries.end(), std::back_inserter(entries),
                 [](const Node::Entry& entry) { return entry.key != nullptr && !entry.key->text.starts_with("x-"); });
    if (node.kind != Node::Kind::scalar && entries.size() != 1) {
        reader.fail(node, "a step is 'settle', or one key with its value, such as 'wait: 2 s'; start each with '- '");
        return;
    }
    const Node& name = entries.empty() ? node : *entries[0].key;
    const auto known = std::find(stepNames.begin(), stepNames.end(),
                                 entries.empty() ? text::lowerCase(name.text) : std::string(name.text));
    if (known == stepNames.end()) {
        reader.fail(name, text::join("unknown step ", name.description(), "; did you mean ",
                                     text::quote(text::nearest(name.text, stepNames)), "?"));
        return;
    }
    step = blankStep(known - stepNames.begin());
    const bool hasValue = !entries.empty() && entries[0].value->kind != Node::Kind::null;
    if (hasValue == std::holds_alternative<steps::Settle>(step)) {
        reader.fail(name, text::quote(*known) + (hasValue ? " takes no value" : " needs a value after a ':'"));
    } else if (hasValue) {
        const auto readArgument = [&](auto& value, auto kind) {
            reader.readField(*known, *entries[0].value, value, kind);
        };
        std::visit([&](auto& typed) { describeArgument(typed, readArgument); }, step);
    }
}

} // namespace farfield::fields

namespace farfield {

ReadFaults readFields(const yaml::Node& root, Scenario& scenario) {
    return readFields(root, scenario, Dialect::authored);
}

std::optional<Scenario> readScenario(Document& document, const World* world) {
    return readDefinition<Scenario>(document, Document::Kind::scenario, [world](const Scenario& scenario) {
        return world != nullptr ? validate(scenario, *world) : validate(scenario);
    });
}

} // namespace farfield
