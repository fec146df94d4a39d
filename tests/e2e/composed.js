// An article whose figures are composed with `show`.
import { SCRIPT } from "./support.js";

export const COMPOSED = `${SCRIPT}<body style="margin:0">
<broker-lab id="ladder" scenario="directory-inspection" show="ladder"></broker-lab>
<broker-lab id="switch" scenario="lab-canary" show="recovery_verified,verdict"></broker-lab>
<broker-lab id="card" scenario="lab-canary" set="target=lab-canary-2" show="approval_card"></broker-lab>
<broker-lab id="picker" show="picker,story,verdict,reasons"></broker-lab>
<broker-lab id="incident" show="incident" set="incident=high_impact"></broker-lab>
<iframe id="plain" src="LAB/index.html#scenario=scope-drift&amp;show=target_in_scope,verdict" width="100%" height="360"
  frameborder="0" sandbox="allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox"></iframe>`;
