#include "property_rules.h"

#include "farfield/editing/measure.h"
#include "farfield/editing/paint.h"
#include "farfield/editing/structure.h"
#include "farfield/world/name_index.h"
#include "farfield/world/set_catalog.h"
#include "farfield/world/text.h"

namespace farfield {
namespace {

constexpr std::string_view noBlueprint = "(none)";

template <class Named>
std::vector<std::string> namesIn(const std::vector<Named>& items) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const Named& item : items) {
        names.push_back(item.name);
    }
    return names;
}

/// A pattern in another kind's terms, as near as they allow.
void convertPattern(World& world, int place, const std::string& kind) {
    Blueprint& blueprint = world.blueprints[place];
    const Grouping& grouping = world.groupings[groupingFor(world, blueprint)];
    const std::optional<Grid> grid = gridOf(world, grouping.grid);
    const std::vector<LodBlock> blocks =
        shapeOf(world, blueprint, grouping).value_or(PatternShape{{{{{-1, -1, 0}, {1, 1, 0}}}}}).blocks;
    std::map<int, std::vector<CellBlock>> byLod;
    for (const LodBlock& block : blocks) {
        byLod[block.lod].push_back(block.cells);
    }
    blueprint.rings.clear();
    blueprint.ranges.clear();
    blueprint.cells.clear();
    for (const auto& [lod, list] : byLod) {
        const CellSet cells(list);
        const CellBlock bounds = cells.bounds();
        const std::int64_t radius = std::max({bounds.max.row, bounds.max.column, -bounds.min.row, -bounds.min.column});
        if (kind == "cells") {
            paint(world, {{ItemKind::blueprint, place}, 0, lod}, cells);
        } else if (kind == "rings") {
            blueprint.rings.resize(lod);
            blueprint.rings.back() = static_cast<int>(radius);
        } else {
            blueprint.ranges.resize(lod);
            blueprint.ranges.back() =
                std::max(static_cast<double>(radius), 0.5) * (grid ? grid->columns().smallestCell() : 100);
        }
    }
}

void fitLayers(Design& design, Grouping& grouping) {
    GridDefinition& grid = grouping.grid;
    const bool layered = grid.axes == Axes::xyz;
    const double size = grid.rows.each.empty() ? grid.rows.size : grid.rows.each.front();
    grid.layers = layered ? std::optional(grid.layers.value_or(AxisSizes{4, size})) : std::nullopt;
    const auto fit = [layered](CellBox& box) {
        box.layers = layered ? std::optional(box.layers.value_or(IndexRange{.all = true})) : std::nullopt;
    };
    std::for_each(grid.disabled.begin(), grid.disabled.end(), fit);
    for (LodGroup& lod : grouping.lods) {
        std::for_each(lod.overrides.begin(), lod.overrides.end(), fit);
    }
    const auto fitStep = [&]<class T>(T& step) {
        if constexpr (std::is_base_of_v<RegionCells, T>) {
            if (step.grouping == grouping.name) {
                fit(step);
            }
        }
    };
    for (ScenarioFile& file : design.scenarios) {
        std::for_each(file.scenario.steps.begin(), file.scenario.steps.end(),
                      [&](Step& step) { std::visit(fitStep, step); });
    }
    for (Region& region : design.world.regions) {
        for (RegionCells& box : region.cells) {
            if (box.grouping == grouping.name) {
                fit(box);
            }
        }
    }
}

class Rules {
public:
    Rules(Design& design, const Item& item, std::vector<Property>& properties)
        : design_(design), world_(design.world), item_(item), properties_(properties) {}

    void apply() {
        if (item_.kind != ItemKind::step) {
            edit("name", [this](Property& name) {
                name.set = [&design = design_, item = item_](const std::string& text) {
                    return renameItem(design, item, text);
                };
            });
        }
        const bool layered = std::any_of(world_.groupings.begin(), world_.groupings.end(),
                                         [](const Grouping& item) { return item.grid.axes == Axes::xyz; });
        offerNames(properties_, layered);
        switch (item_.kind) {
        case ItemKind::world:

            keep({"endless/layers"}, layered || world_.endless.layers);
            hint("budget/memory", "no limit");
            hint("budget/attaches", "no limit");
            break;
        case ItemKind::grouping:
            fitGrouping(world_.groupings[item_.index]);
            break;
        case ItemKind::lod:
            fitLod(world_.groupings[item_.index], world_.groupings[item_.index].lods[item_.part]);
            break;
        case ItemKind::blueprint:
            fitBlueprint(world_.blueprints[item_.index]);
            break;
        case ItemKind::player:
            fitPlayer(world_.players[item_.index]);
            break;
        case ItemKind::step:
            fitStep(design_.scenarios[item_.index].scenario.steps[item_.part]);
            break;
        case ItemKind::region:
            afterSetting("cells", [&world = world_, &boxes = world_.regions[item_.index].cells] {
                if (boxes.back().grouping.empty() && !world.groupings.empty()) {
                    boxes.back().grouping = world.groupings.front().name;
                    boxes.back().layers =
                        world.groupings.front().grid.axes == Axes::xyz ? std::optional(IndexRange{}) : std::nullopt;
                }
            });
            break;
        case ItemKind::scenario:
            edit("limits", [](Property& limits) {
                for (Property& limit : limits.children) {
                    limit.placeholder = "no limit";
                }
            });
            break;
        case ItemKind::keepAlive:
            break;
        }
    }

private:
    template <class Change>
    void edit(const std::string& id, Change&& change) {
        if (const Property* property = findProperty(properties_, id)) {
            change(const_cast<Property&>(*property));
        }
    }

    void keep(std::initializer_list<std::string> ids, bool wanted) {
        for (const std::string& id : wanted ? std::initializer_list<std::string>{} : ids) {
            const auto dropFrom = [&id](std::vector<Property>& list) {
                std::erase_if(list, [&id](const Property& item) { return item.id == id; });
            };
            dropFrom(properties_);
            edit(id.substr(0, id.rfind('/')), [&](Property& parent) { dropFrom(parent.children); });
        }
    }

    void hint(const std::string& id, const std::string& placeholder) {
        edit(id, [&](Property& property) { property.placeholder = placeholder; });
    }

    void afterSetting(const std::string& id, const std::function<void()>& follow) {
        edit(id, [&](Property& property) {
            property.set = [set = property.set, follow](const std::string& text) {
                Status status = set(text);
                if (status) {
                    follow();
                }
                return status;
            };
        });
    }

    static void offer(Property& property, std::vector<std::string> names) {
        property.kind = Property::Kind::choice;
        property.choices = std::move(names);
    }

    void offerNames(std::vector<Property>& list, bool layered) const {
        for (Property& property : list) {
            if (property.id == "grouping" || property.id.ends_with("/grouping")) {
                offer(property, namesIn(world_.groupings));
            }
            if (property.kind == Property::Kind::row && !layered) {
                std::erase_if(property.children, [](const Property& cell) { return cell.id.ends_with("/layers"); });
            }
            offerNames(property.children, layered);
        }
    }

    void fitGrouping(Grouping& grouping) {
        const SourceKind kind = grouping.source.kind;

        keep({"grid/layers"}, grouping.grid.axes == Axes::xyz || grouping.grid.layers);
        keep({"grid/endless/layers"}, grouping.grid.axes == Axes::xyz);
        keep({"source/seed", "source/height", "source/feature_size"}, kind == SourceKind::noise);
        keep({"source/pack"}, kind == SourceKind::terrain || !grouping.source.pack.empty());
        keep({"source/folder", "source/pattern", "source/first_index", "source/missing"}, kind == SourceKind::files);
        edit("source/pack", [](Property& pack) { pack.kind = Property::Kind::file; });
        edit("source/folder", [](Property& folder) { folder.kind = Property::Kind::folder; });
        hint("source/feature_size", "four times the height");
        hint("warn_above_cells", "never");
        afterSetting("grid/axes", [&design = design_, &grouping] { fitLayers(design, grouping); });
        afterSetting("source/kind", [&source = grouping.source] {
            source.pack = source.kind == SourceKind::terrain ? source.pack : "";
            source.pattern =
                source.kind == SourceKind::files && source.pattern.empty() ? "{row}_{column}.glb" : source.pattern;
        });
        afterSetting("grid/endless/own", [&world = world_, &grid = grouping.grid] {
            grid.endless = grid.endless ? std::optional(world.endless) : std::nullopt;
        });
        afterSetting("grid/disabled", [&design = design_, &grouping] { fitLayers(design, grouping); });
    }

    void fitLod(Grouping& grouping, LodGroup& lod) {
        const PoolDefinition& pool = lod.pool;
        keep({"resolution"}, grouping.hasTerrain());
        keep({"pattern"}, grouping.source.kind == SourceKind::files);
        keep({"pool/distance"}, pool.kind == PoolKind::distance || pool.distance);
        keep({"pool/metric", "pool/interval"}, pool.kind == PoolKind::distance);
        keep({"pool/capacity"}, pool.kind != PoolKind::none || pool.capacity);
        hint("bytes", grouping.source.kind == SourceKind::files
                          ? "as the files"
                          : text::bytes(grouping.hasTerrain() ? terrainBytes(lod.resolution) : Bytes{1} << 20));
        hint("disk_bytes", grouping.source.kind == SourceKind::terrain ? "as in the pack"
                           : grouping.source.kind == SourceKind::files ? "as the files"
                                                                       : "as in memory");
        hint("pattern", "the source's");
        edit("pool/distance", [](Property& distance) { distance.unit = "cells"; });
        edit("pool/capacity", [](Property& capacity) { capacity.unit = "sets"; });
        edit("pool/metric",
             [](Property& metric) { metric.help = "chebyshev reaches over a square, and manhattan over a diamond"; });
        hint("pool/capacity", "no limit");
        afterSetting("pool/kind", [&changed = lod.pool] {
            changed.distance =
                changed.kind == PoolKind::distance ? std::optional(changed.distance.value_or(4)) : std::nullopt;
            changed.capacity = changed.kind == PoolKind::lru ? changed.capacity.value_or(32) : changed.capacity;
            changed = changed.kind == PoolKind::none ? PoolDefinition{} : changed;
        });
        afterSetting("overrides", [&design = design_, &grouping] { fitLayers(design, grouping); });
    }

    void fitBlueprint(const Blueprint& blueprint) {
        const std::string kind = !blueprint.ranges.empty() ? "ranges" : !blueprint.rings.empty() ? "rings" : "cells";
        keep({"rings"}, !blueprint.rings.empty());
        keep({"ranges"}, !blueprint.ranges.empty());
        keep({"cells"}, kind == "cells" || !blueprint.cells.empty());
        keep({"shape"}, kind != "cells");
        properties_.insert(properties_.begin() + 1,
                           {.kind = Property::Kind::choice,
                            .id = "kind",
                            .label = "Pattern",
                            .help = "Radii in cells, reaches in metres, or painted cells",
                            .value = kind,
                            .choices = {"rings", "ranges", "cells"},
                            .set = [&world = world_, place = item_.index, kind](const std::string& text) {
                                if (text != kind && !world.groupings.empty()) {
                                    convertPattern(world, place, text);
                                }
                                return Status(Done{});
                            }});
    }

    void fitPlayer(Player& player) {
        for (const Grouping& grouping : world_.groupings) {
            const std::string& name = grouping.name;
            const auto isThis = [name](const BlueprintChoice& choice) { return choice.grouping == name; };
            const auto chosen = std::find_if(player.blueprints.begin(), player.blueprints.end(), isThis);
            Property choice{.id = "blueprints/" + name,
                            .label = name,
                            .help = "The player's blueprint in this grouping",
                            .value = chosen != player.blueprints.end() ? chosen->blueprint : std::string(noBlueprint)};
            offer(choice, namesIn(world_.blueprints));
            choice.choices.emplace(choice.choices.begin(), noBlueprint);
            choice.set = [&player, name, isThis](const std::string& text) {
                const auto present = std::find_if(player.blueprints.begin(), player.blueprints.end(), isThis);
                if (text == noBlueprint) {
                    std::erase_if(player.blueprints, isThis);
                } else {
                    (present != player.blueprints.end() ? *present : player.blueprints.emplace_back()) = {name, text};
                }
                return Status(Done{});
            };
            edit("blueprints", [&](Property& group) { group.children.push_back(choice); });

            Property flag{Property::Kind::flag, "tracked/" + name, name, "Its distance pools follow the player",
                          player.tracked.includes(name) ? "true" : "false"};
            flag.set = [&player, name, all = namesIn(world_.groupings)](const std::string& text) {
                std::vector<std::string> names = all;
                std::erase_if(names, [&](const std::string& other) {
                    return other == name ? text != "true" : !player.tracked.includes(other);
                });
                player.tracked = names == all ? Tracking{} : Tracking{false, names};
                return Status(Done{});
            };
            edit("tracked", [&](Property& group) { group.children.push_back(flag); });
        }
    }

    void fitStep(Step& step) {
        if (auto* player = std::get_if<steps::SpawnPlayer>(&step)) {
            fitPlayer(*player);
        } else if (auto* crowd = std::get_if<steps::SpawnCrowd>(&step)) {
            fitPlayer(*crowd);
        } else if (std::holds_alternative<steps::LoadRegion>(step) ||
                   std::holds_alternative<steps::UnloadRegion>(step)) {
            edit("name", [this](Property& name) { offer(name, namesIn(world_.regions)); });
        }
        hint("blueprint", "none");
        hint("radius", "the whole grid");
        hint("time_unit", "1 s");
        hint("teleport_above", "never");
    }

    Design& design_;
    World& world_;
    Item item_;
    std::vector<Property>& properties_;
};

} // namespace

void applyRules(Design& design, const Item& item, std::vector<Property>& properties) {
    Rules(design, item, properties).apply();
}

} // namespace farfield
