#include "name_picker.h"

#include "farfield/formats/values.h"
#include "farfield/world/text.h"

#include <set>

namespace farfield {
namespace {

constexpr std::size_t mostFlags = 12;

Property flagFor(const Property& group, const PickerOption& option) {
    return {.kind = Property::Kind::flag,
            .id = group.id + "/" + option.key,
            .label = option.label,
            .help = group.help,
            .value = option.chosen ? "true" : "false",
            .set = [set = option.set](const std::string& typed) -> Status {
                const Result<bool> chosen = parseFlag(typed);
                return chosen ? set(*chosen) : chosen.error();
            }};
}

Property choiceFor(const Property& group, std::vector<PickerOption> options) {
    Property choice{.kind = Property::Kind::choice, .id = group.id + "/+", .label = "Add", .help = group.help};
    for (const PickerOption& option : options) {
        choice.choices.push_back(option.label);
    }
    choice.set = [options = std::move(options)](const std::string& typed) -> Status {
        const auto option = std::ranges::find(options, typed, &PickerOption::label);
        if (option != options.end()) {
            return option->set(true);
        }
        return typed.empty() ? Status(Done{}) : Error{text::quote(typed) + " is not in the list"};
    };
    return choice;
}

} // namespace

void offerOptions(Property& property, const std::vector<PickerOption>& options) {
    property = {.kind = Property::Kind::group, .id = property.id, .label = property.label, .help = property.help};
    std::vector<PickerOption> others;
    for (const PickerOption& option : options) {
        if (option.chosen || options.size() <= mostFlags) {
            property.children.push_back(flagFor(property, option));
        } else {
            others.push_back(option);
        }
    }
    if (!others.empty()) {
        property.children.push_back(choiceFor(property, std::move(others)));
    }
}

std::vector<PickerOption> optionsFor(std::vector<std::string>& list, std::vector<std::string> candidates) {
    const std::set<std::string> listed(list.begin(), list.end());
    candidates.insert(candidates.end(), list.begin(), list.end());
    std::set<std::string_view> offered;
    std::vector<PickerOption> options;
    for (const std::string& name : candidates) {
        if (offered.insert(name).second) {
            options.push_back({name, name, listed.contains(name), [&list, name](bool chosen) {
                                   if (!chosen) {
                                       std::erase(list, name);
                                   } else if (std::ranges::count(list, name) == 0) {
                                       list.push_back(name);
                                   }
                                   return Status(Done{});
                               }});
        }
    }
    return options;
}

} // namespace farfield
