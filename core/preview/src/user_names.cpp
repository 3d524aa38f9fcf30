#include "user_names.h"

#include "farfield/world/text.h"

#include <fmt/format.h>

namespace farfield {
namespace {

constexpr std::size_t namesInSentence = 3;

std::string nameOfUser(const User& user) {
    switch (user.kind) {
    case UserKind::region:
        return "region " + user.name;
    case UserKind::keepAlive:
        return "keep-alive " + user.name;
    case UserKind::script:
        return user.count == 1 ? "a script" : text::join("a script (", user.count, " users)");
    default:
        return user.name;
    }
}

} // namespace

std::string listOfNames(const std::vector<std::string>& names) {
    return names.size() < 2 ? fmt::to_string(fmt::join(names, ""))
                            : fmt::format("{} and {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

UserNames::UserNames(const ExplainedSnapshot& state, const BlockAddress& block) : isPast_(state.isPast) {
    if (!isPast_) {
        users_ = state.run.engine().users(block.address.grouping, block.address.cell);
        const Grouping& grouping = state.snapshot.scene->world->groupings[block.address.grouping];
        std::erase_if(users_, [&](const User& user) { return grouping.span(user.lod) < block.span; });
    }
}

std::string UserNames::at(int lod, std::size_t maxNames) const {
    std::vector<std::string> names;
    for (const User& user : users_) {
        if (user.lod == lod) {
            names.push_back(nameOfUser(user));
        }
    }
    if (const std::size_t count = names.size(); count > maxNames) {
        names.resize(maxNames);
        names.back() = text::join(count - maxNames + 1, " others");
    }
    return listOfNames(names);
}

std::string UserNames::whoAsks(int lod) const {
    return isPast_ ? "its best user asks"
                   : at(lod, namesInSentence) + (std::ranges::count(users_, lod, &User::lod) == 1 ? " asks" : " ask");
}

std::string UserNames::worseThan(int lod) const {
    std::string result;
    for (int worse = lod + 1; !users_.empty() && worse <= users_.back().lod; ++worse) {
        result += at(worse, namesInSentence).empty() ? "" : text::join("; ", whoAsks(worse), " for LOD ", worse);
    }
    return result;
}

std::string whoAsksBetter(const ExplainedSnapshot& state, const BlockAddress& block, int lod) {
    const int grouping = block.address.grouping;
    std::vector<std::string> names;
    for (const CellView* part :
         state.snapshot.states->overlapping(grouping, block.cells(state.snapshot.scene->grids[grouping]))) {
        if (state.isPast && part->askedLod != 0 && part->askedLod < lod) {
            return "a user asks";
        }
        for (User user : state.isPast ? std::vector<User>() : state.run.engine().users(grouping, part->address.cell)) {
            user.count = 1; // a script is named once
            if (user.lod < lod && std::ranges::count(names, nameOfUser(user)) == 0) {
                names.push_back(nameOfUser(user));
            }
            if (names.size() > namesInSentence) { // counting a crowd would take long
                names.resize(namesInSentence);
                names.back() = "others";
                return listOfNames(names) + " ask";
            }
        }
    }
    return names.empty() ? "" : listOfNames(names) + (names.size() == 1 ? " asks" : " ask");
}

} // namespace farfield
