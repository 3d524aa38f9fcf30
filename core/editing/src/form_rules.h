#pragma once

#include "farfield/editing/properties.h"

namespace farfield {

inline constexpr std::string_view noBlueprint = "(none)";

template <class Named>
std::vector<std::string> namesIn(const std::vector<Named>& items) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const Named& item : items) {
        names.push_back(item.name);
    }
    return names;
}

/// The base of rules that adapt an item's generated properties. A call for an id that is not there does nothing.
struct FormRules {
    FormRules(Design& edited, const Item& shown, std::vector<Property>& form)
        : design(edited), world(edited.world), item(shown), properties(form) {}

    template <class Change>
    void edit(const std::string& id, Change&& change) {
        if (const Property* property = findProperty(properties, id)) {
            change(const_cast<Property&>(*property));
        }
    }

    void showIf(std::initializer_list<std::string> ids, bool wanted) {
        for (const std::string& id : wanted ? std::initializer_list<std::string>{} : ids) {
            const auto dropFrom = [&id](std::vector<Property>& list) {
                std::erase_if(list, [&id](const Property& each) { return each.id == id; });
            };
            dropFrom(properties);
            edit(id.substr(0, id.rfind('/')), [&](Property& parent) { dropFrom(parent.children); });
        }
    }

    void setPlaceholder(const std::string& id, const std::string& placeholder) {
        edit(id, [&](Property& property) { property.placeholder = placeholder; });
    }

    void setUnit(const std::string& id, const std::string& unit) {
        edit(id, [&](Property& property) { property.unit = unit; });
    }

    void setFile(const std::string& id, std::string_view filter, const std::string& placeholder) {
        edit(id, [&](Property& property) {
            property.kind = Property::Kind::file;
            property.fileFilter = filter;
            property.placeholder = placeholder;
        });
    }

    void afterSetting(const std::string& id, const std::function<void()>& callback) {
        edit(id, [&](Property& property) {
            property.set = [set = property.set, callback](const std::string& text) {
                Status status = set(text);
                if (status) {
                    callback();
                }
                return status;
            };
        });
    }

    static void setChoices(Property& property, std::vector<std::string> names) {
        property.kind = Property::Kind::choice;
        property.choices = std::move(names);
    }

    Design& design;
    World& world;
    Item item;
    std::vector<Property>& properties;
};

} // namespace farfield
