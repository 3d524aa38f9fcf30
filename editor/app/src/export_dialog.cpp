#include "export_dialog.h"

#include "app/file_guard.h"
#include "common/qt_text.h"
#include "document/design_files.h"
#include "farfield/editing/checking.h"
#include "farfield/world/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFontDatabase>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>

namespace farfield {

Result<Export> exportOf(const WorldDocument& document, const ExportRequest& request) {
    Document text = Document::parse(bytesOf(document.design()),
                                    document.path().empty() ? document.folder() / "world.yaml" : document.path());
    std::optional<Project> project = checkProject(text, {});
    if (!project || !text.valid()) {
        return Error{"a world with errors is not exported; mend those under Problems first\n" + text.errors().message};
    }
    return exportOf(text, std::move(project->world), request);
}

Status exportToFile(const WorldDocument& document, const ExportRequest& request, bool force) {
    const Result<Export> content = exportOf(document, request);
    if (!content) {
        return content.error();
    }
    std::vector<std::filesystem::path> inputs = document.files();
    std::ranges::move(tableFiles(document.world(), document.folder()), std::back_inserter(inputs));
    return writeExport(request.file, *content, {.force = force, .inputs = inputs, .hasForceOption = false});
}

ExportDialog::ExportDialog(QWidget* parent, const WorldDocument& document, const ExportRequest& start)
    : QDialog(parent),
      document_(document),
      profile_(start.profile),
      file_(new QLineEdit(toQtPath(start.file))),
      regions_(new QListWidget),
      resolved_(new QCheckBox(tr("Also list each region's cells one by one"))),
      preview_(new QPlainTextEdit),
      verdict_(new QLabel) {
    setWindowTitle(tr("Export for the Game"));
    file_->setAccessibleName(tr("File"));
    regions_->setAccessibleName(tr("Regions"));
    resolved_->setAccessibleName(tr("Resolved cells"));
    resolved_->setToolTip(
        tr("For your own tools. Farfield's runtime does not need them, and they make large regions slow to open."));
    resolved_->setChecked(start.resolved);
    preview_->setAccessibleName(tr("Preview"));
    preview_->setReadOnly(true);
    preview_->setLineWrapMode(QPlainTextEdit::NoWrap);
    preview_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    verdict_->setAccessibleName(tr("Verdict"));
    verdict_->setTextFormat(Qt::PlainText);
    verdict_->setWordWrap(true);
    for (const Region& region : document.world().regions) {
        const bool chosen = !start.regions || std::ranges::count(*start.regions, region.name) > 0;
        (new QListWidgetItem(toQt(region.name), regions_))->setCheckState(chosen ? Qt::Checked : Qt::Unchecked);
    }

    auto* syntax = new QComboBox;
    syntax->setAccessibleName(tr("Format"));
    syntax->addItems({"JSON", "YAML"});
    const auto followFile = [this, syntax] {
        syntax->setCurrentIndex(file_->text().endsWith("ml", Qt::CaseInsensitive) ? 1 : 0);
    };
    followFile();
    connect(file_, &QLineEdit::textChanged, this, followFile);
    connect(syntax, &QComboBox::activated, this, [this](int choice) {
        file_->setText(toQtPath(toPath(file_->text()).replace_extension(choice == 0 ? ".json" : ".yaml")));
    });

    auto* grid = new QGridLayout(this);
    const auto button = [this](const QString& label, const auto& action) {
        auto* made = new QPushButton(label);
        made->setAutoDefault(false);
        connect(made, &QPushButton::clicked, this, action);
        return made;
    };
    const auto tickAll = [this](Qt::CheckState state) {
        for (int row = 0; row < regions_->count(); ++row) {
            regions_->item(row)->setCheckState(state);
        }
    };
    auto* top = new QHBoxLayout;
    top->addWidget(new QLabel(tr("File")));
    top->addWidget(file_, 1);
    top->addWidget(button(tr("Browse..."), [this] { browse(); }));
    top->addWidget(syntax);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    export_ = buttons->addButton(tr("Export"), QDialogButtonBox::AcceptRole);
    grid->addLayout(top, 0, 0, 1, 3);
    grid->addWidget(new QLabel(tr("Regions")), 1, 0);
    grid->addWidget(new QLabel(tr("Preview")), 1, 2);
    grid->addWidget(regions_, 2, 0, 1, 2);
    grid->addWidget(button(tr("All"), [=] { tickAll(Qt::Checked); }), 3, 0);
    grid->addWidget(button(tr("None"), [=] { tickAll(Qt::Unchecked); }), 3, 1);
    grid->addWidget(preview_, 2, 2, 2, 1);
    grid->addWidget(resolved_, 4, 0, 1, 3);
    grid->addWidget(verdict_, 5, 0, 1, 3);
    grid->addWidget(buttons, 6, 0, 1, 3);
    grid->setColumnStretch(2, 1);
    regions_->setMaximumWidth(fontMetrics().horizontalAdvance('0') * 26);
    resize(fontMetrics().horizontalAdvance('0') * 116, fontMetrics().height() * 38);

    previewTimer_.setSingleShot(true);
    previewTimer_.setInterval(200);
    connect(&previewTimer_, &QTimer::timeout, this, &ExportDialog::showPreview);
    connect(file_, &QLineEdit::textChanged, &previewTimer_, qOverload<>(&QTimer::start));
    connect(regions_, &QListWidget::itemChanged, &previewTimer_, qOverload<>(&QTimer::start));
    connect(resolved_, &QCheckBox::toggled, &previewTimer_, qOverload<>(&QTimer::start));
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::write);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    showPreview();
}

ExportRequest ExportDialog::request() const {
    std::vector<std::string> names;
    for (int row = 0; row < regions_->count(); ++row) {
        if (regions_->item(row)->checkState() == Qt::Checked) {
            names.push_back(regions_->item(row)->text().toStdString());
        }
    }
    return {document_.folder() / toPath(file_->text()),
            std::ssize(names) == regions_->count() ? std::nullopt : std::optional(names), resolved_->isChecked(),
            profile_};
}

void ExportDialog::browse() {
    const QString path =
        QFileDialog::getSaveFileName(this, tr("Export To"), toQtPath(request().file), tr("Exports (*.json *.yaml)"),
                                     nullptr, QFileDialog::DontConfirmOverwrite);
    if (!path.isEmpty()) {
        file_->setText(QFileInfo(path).suffix().isEmpty() ? path + ".json" : path);
    }
}

void ExportDialog::showPreview() {
    constexpr std::size_t maxPreviewBytes = 100'000;
    const ExportRequest wanted = request();
    const Result<Export> content = exportOf(document_, wanted);
    export_->setEnabled(static_cast<bool>(content));
    if (!content) {
        const QString message = capitalised(content.error().message);
        verdict_->setText(message.section('\n', 0, 0) + ".");
        preview_->setPlainText(message.section('\n', 1));
        return;
    }
    std::error_code ignored;
    preview_->setPlainText(toQt(std::string_view(content->text).substr(0, maxPreviewBytes)));
    const std::vector<std::string>& warnings = content->warnings;
    verdict_->setText(
        tr("%1, with %2 of %3 regions.")
            .arg(toQt(text::bytes(content->text.size())))
            .arg(wanted.regions ? std::ssize(*wanted.regions) : regions_->count())
            .arg(regions_->count()) +
        (profile_.empty() ? "" : tr(" The profile %1 is applied.").arg(toQt(profile_))) +
        (warnings.empty() ? "" : " " + capitalised(warnings.front()) + ".") +
        (warnings.size() > 1 ? tr(" In all, %1 triggers lose regions.").arg(warnings.size()) : "") +
        (content->objects.empty()
             ? ""
             : tr(" Its objects and assets go beside it, into %1 (%2).")
                   .arg(toQtPath(objectsFileOf(wanted.file).filename()), toQt(text::bytes(content->objects.size())))) +
        (content->text.size() > maxPreviewBytes ? tr(" The preview shows its start.") : "") +
        (std::filesystem::exists(wanted.file, ignored) ? tr(" It replaces the file that is there.") : ""));
}

void ExportDialog::write() {
    const ExportRequest wanted = request();
    const OutputKind kind{"an export", isExportFile};
    // There is nothing to ask about the document's own files, which even `force` does not replace.
    const bool needsForce =
        !checkOutput(wanted.file, kind, {}) && checkOutput(wanted.file, kind, {true, document_.files()});
    if (needsForce &&
        askUser(*this, QMessageBox::Warning, tr("Replace %1?").arg(toQtPath(wanted.file.filename())),
                tr("It is not an export, and what it holds will be lost."), {tr("Replace"), tr("Cancel")}) != 0) {
        return;
    }
    const Status written = exportToFile(document_, wanted, needsForce);
    previewTimer_.stop();
    written ? accept() : verdict_->setText(capitalised(written.error().message) + ".");
}

} // namespace farfield
