# drive.sh PAGE STEPS [WIDTH]: runs the script STEPS in the page. Prints what it logs, and then "passed" or why it failed.
set -euo pipefail
{
  cat "$1" - <<'END'
<script>
const said = [];
const all = (selector) => [...document.querySelectorAll(selector)];
const text = (selector) => all(selector)[0].textContent;
const check = (holds, what) => { if (!holds) throw new Error(what); };
// The browser sends hashchange only after this script has ended.
const visit = (hash) => { location.hash = hash; dispatchEvent(new Event("hashchange")); };
const click = (selector) => {
  const node = all(selector)[0];
  node.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  if (node.hash) visit(location.hash);
};
const type = (words) => { all("#search")[0].value = words; all("#search")[0].dispatchEvent(new Event("input")); };
try {
END
  sed 's|</script|<\\/script|g' "$2"
  cat <<'END'
  said.push("passed");
} catch (error) {
  said.push(`failed: ${error.stack}`);
}
document.documentElement.textContent = `\n${said.join("\n")}\n`;
</script>
END
} > driven.html
timeout 120 "$(dirname "$0")/../../../utils/headless-chromium" --window-size="${3:-1400},900" --dump-dom "file://$PWD/driven.html"
