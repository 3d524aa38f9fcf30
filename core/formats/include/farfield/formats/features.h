#pragma once

#include "farfield/world/field.h"

#include <set>

namespace farfield::fields {

/// The names in an export's `requires` list.
using Features = std::set<std::string_view>;

/// A visitor that does nothing, for testing whether a type has a description.
struct IgnoreField {
    void operator()(const Field&, auto, auto) const {}
};

/// Every feature that a key of `T`, or of a record inside it, belongs to. These are the features that a reader knows.
template <class T>
Features featuresOf() {
    Features features;
    if constexpr (requires { typename T::value_type; }) {
        features = featuresOf<typename T::value_type>();
    } else if constexpr (requires { describe(Of<T>{}, IgnoreField{}); }) {
        describe(Of<T>{}, [&features]<class Member, class Owner>(const Field& field, Member Owner::*, auto) {
            if (field.feature == neverExported) {
                return;
            }
            features.merge(featuresOf<Member>());
            if (!field.feature.empty()) {
                features.insert(field.feature);
            }
        });
    }
    return features;
}

} // namespace farfield::fields
