#include "panels/problem_panel.h"

#include "common/qt_text.h"
#include "document/design_files.h"
#include "farfield/editing/chunk_folder.h"
#include "farfield/editing/labels.h"
#include "farfield/formats/documents.h"
#include "farfield/formats/values.h"
#include "farfield/scenario/trace.h"
#include "style/theme.h"
#include "tools/placing.h"
#include "wrapping_rows.h"

#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QRegularExpression>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace farfield {
namespace {

/// A damaged pack can fail cells without end, and the first are the ones that explain it.
constexpr std::size_t maxProblems = 200;

bool hasFailed(const Preview& preview, const CellAddress& address) {
    const std::shared_ptr<const PreviewSnapshot> snapshot = preview.presentSnapshot();
    const CellView* cell = snapshot != nullptr ? snapshot->states->find(address) : nullptr;
    return cell != nullptr && cell->progress == Progress::failed;
}

/// Gives a message a capital, unless it starts with a file's name.
QString asSentence(const QString& message) {
    static const QRegularExpression startsWithFile(R"(^[^':]*\.\w+:)");
    return message.contains(startsWithFile) ? message : message.left(1).toUpper() + message.mid(1);
}

} // namespace

ProblemPanel::ProblemPanel(Workbench& workbench) : Panel(workbench, tr("Problems")), list_(new QTreeWidget) {
    refreshWhenHidden();
    list_->setAccessibleName(tr("Problems"));
    list_->setHeaderLabels({tr("Problem"), tr("Where"), tr("Quick fix")});
    list_->setRootIsDecorated(false);
    new WrappingRows(*list_);
    list_->setFrameShape(QFrame::NoFrame);
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    (new QVBoxLayout(this))->addWidget(list_);
    layout()->setContentsMargins({});
    auto* none = new QLabel(tr("No problems."));
    none->setObjectName("muted");
    (new QVBoxLayout(list_->viewport()))->addWidget(none, 0, Qt::AlignCenter);
    connect(this, &ProblemPanel::counted, none,
            [none](int errors, int warnings) { none->setVisible(errors + warnings == 0); });

    const auto activate = [this](QTreeWidgetItem* row) {
        if (current_) {
            goTo(entries_[list_->indexOfTopLevelItem(row)]);
        }
    };
    connect(list_, &QTreeWidget::itemClicked, this, activate);
    connect(list_, &QTreeWidget::itemActivated, this, activate);
    connect(&bench.document(), &WorldDocument::changed, this, [this] {
        current_ = false;
        markStale();
    });
    connect(&bench.document(), &WorldDocument::filesChanged, this, [this] { markStale(); });
    connect(&bench.preview(), &QtPreview::restarted, this, [this] {
        fromEngine_.clear();
        markStale();
    });
    connect(&bench.preview(), &QtPreview::warned, this,
            [this](const QString& message, const std::optional<CellAddress>& address) {
                if (fromEngine_.size() < maxProblems) {
                    fromEngine_.push_back({Severity::warning,
                                           address ? message : toQt(withoutKeys(message.toStdString())),
                                           tr("preview, at %1 s").arg(toSeconds(bench.preview().time()), 0, 'f', 1),
                                           std::nullopt, address, std::nullopt, bench.profiledWorld().budget});
                    markStale();
                }
            });
}

void ProblemPanel::goTo(const Entry& entry) {
    if (entry.address) {
        bench.reveal(*entry.address);
        bench.selectCell(*entry.address);
    } else if (entry.item && exists(bench.design(), *entry.item)) {
        bench.select(*entry.item);
        if (entry.item->kind >= ItemKind::region && entry.item->kind != ItemKind::asset) {
            goToItem(bench, *entry.item);
        }
    }
}

void ProblemPanel::addTextFaults(std::vector<Entry>& entries) {
    const Design& design = bench.design();
    if (!design.hasTextFaults) { // edits cannot add any
        textFaults_.clear();
    } else if (!bench.document().isInGesture()) {
        Document document = Document::parse(bytesOf(design), {});
        document.readWorld();
        textFaults_ = document.diagnostics();
        std::erase_if(textFaults_, [](const Diagnostic& fault) { return !fault.inText; });
    }
    for (const Diagnostic& fault : textFaults_) {
        if (entries.size() < maxProblems) {
            entries.push_back({fault.severity, toQt(fault.message), tr("line %1").arg(fault.line), itemAt(fault.path),
                               std::nullopt, fixFor(design, fault)});
        }
    }
}

std::vector<ProblemPanel::Entry> ProblemPanel::collectEntries() {
    const Design& design = bench.design();
    std::vector<Entry> entries;
    addTextFaults(entries);
    const auto add = [&](const Problem& problem, const Item& item, std::optional<QuickFix> fix) {
        if (entries.size() < maxProblems) {
            entries.push_back({problem.severity, toQt(withoutKeys(problem.message, problem.path, &design)),
                               exists(design, item) ? toQt(describe(design, item)) : "", item, std::nullopt,
                               std::move(fix)});
        }
    };
    for (const Problem& problem : bench.problems()) {
        add(problem, itemAt(problem.path), entries.size() < maxProblems ? fixFor(design, problem) : std::nullopt);
    }
    const bool valid = !hasErrors(bench.problems());
    for (const Problem& problem : valid ? bench.preview().openedWorld().problems : std::vector<Problem>()) {
        add(problem, itemAt(problem.path), std::nullopt);
    }
    std::vector<Finding> findings = valid ? advise(bench.worldWithFileSizes()) : std::vector<Finding>();
    for (Finding& finding :
         valid ? adviseOnFiles(design.world, bench.preview().openedWorld().sources) : std::vector<Finding>()) {
        findings.push_back(std::move(finding));
    }
    for (Finding& finding : findings) {
        add(finding.problem, itemAt(finding.problem.path), std::move(finding.fix));
    }
    for (int index = 0; index < std::ssize(design.scenarios); ++index) {
        Scenario scenario = design.scenarios[index].scenario;
        std::vector<Problem> problems = valid ? validate(scenario, design.world) : validate(scenario);
        if (problems.empty()) {
            problems = loadTraces(scenario, bench.document().fileOf(design.scenarios[index]).parent_path(),
                                  valid ? &design.world : nullptr);
        }
        for (const Problem& problem : problems) {
            const Result<std::int64_t> step = parseInteger(problem.path.size() > 1 ? problem.path[1] : "");
            add(problem, step ? Item{ItemKind::step, index, static_cast<int>(*step)} : Item{ItemKind::scenario, index},
                std::nullopt);
        }
    }
    std::stable_partition(entries.begin(), entries.end(),
                          [](const Entry& entry) { return entry.severity == Severity::error; });
    if (entries.size() == maxProblems) {
        entries.push_back({Severity::warning, tr("there may be more problems than are listed here")});
    }
    // A failed load is listed only while its cell stays failed, and the others until the budget is edited.
    std::erase_if(fromEngine_, [this](const Entry& entry) {
        return entry.address ? !hasFailed(bench.preview(), *entry.address)
                             : entry.budget != bench.profiledWorld().budget;
    });
    entries.insert(entries.end(), fromEngine_.begin(), fromEngine_.end());
    return entries;
}

void ProblemPanel::refresh() {
    const std::vector<Entry> before = std::exchange(entries_, collectEntries());
    current_ = true;
    const auto looksSame = [](const Entry& a, const Entry& b) {
        return a.message == b.message && a.where == b.where && a.fix.has_value() == b.fix.has_value();
    };
    if (std::equal(before.begin(), before.end(), entries_.begin(), entries_.end(), looksSame)) {
        return;
    }
    list_->clear();
    int errors = 0;
    for (const Entry& entry : entries_) {
        errors += entry.severity == Severity::error ? 1 : 0;
        auto* row = new QTreeWidgetItem(list_, {asSentence(entry.message), entry.where});
        row->setIcon(0, severityIcon(entry.severity));
        row->setToolTip(0, plainTip(row->text(0)));
        if (entry.fix) {
            auto* button = new QPushButton(plainLabel(toQt(entry.fix->label)));
            connect(button, &QPushButton::clicked, this, [this, index = list_->topLevelItemCount() - 1] {
                if (const std::optional<QuickFix> fix = current_ ? entries_[index].fix : std::nullopt) {
                    const int steps = bench.document().history().index();
                    bench.edit(toQt(fix->label), fix->apply);
                    if (bench.document().history().index() == steps) {
                        bench.reportError(
                            {"that key comes by an alias or a merge, so it has to be mended in the file"});
                    }
                }
            });
            list_->setItemWidget(row, 2, button);
        }
    }
    emit counted(errors, static_cast<int>(entries_.size()) - errors);
}

} // namespace farfield
