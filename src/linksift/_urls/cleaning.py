"""Removes parts of a parsed URL. What stays is kept byte for byte, in its order."""

from urllib.parse import unquote

from .parsing import split

# Only names that one vendor owns and that never choose the content: not `ref`, `source`, `id`, `si`.
_TRACKERS_BY_VENDOR = {
    "Adobe": "s_cid s_kwcid ef_id",
    "Branch": "_branch_match_id _branch_referrer",
    "Drip": "__s",
    "Eloqua": "elqtrack elqtrackid elqaid elqat elqcampaignid",
    "Google": "gclid gclsrc dclid gbraid wbraid gad_source gad_campaignid srsltid _ga _gl",
    "HubSpot": "_hsenc _hsmi __hssc __hstc __hsfp hsctatracking",
    "Impact": "irclickid",
    "Klaviyo": "_kx",
    "LinkedIn": "li_fat_id",
    "Mailchimp": "mc_cid mc_eid",
    "MailerLite": "ml_subscriber ml_subscriber_hash",
    "Marketo": "mkt_tok",
    "Matomo": "pk_campaign pk_kwd pk_keyword pk_source pk_medium pk_content pk_cid",
    "Meta": "fbclid igshid igsh mibextid fb_action_ids fb_action_types",
    "Microsoft": "msclkid",
    "Olytics": "oly_anon_id oly_enc_id",
    "Pinterest": "epik",
    "Reddit": "rdt_cid",
    "Snapchat": "sccid",
    "TikTok": "ttclid",
    "Vero": "vero_id vero_conv",
    "Wicked Reports": "wickedid",
    "X": "twclid",
    "Yandex": "yclid ysclid ymclid _openstat",
}
_TRACKERS = frozenset(" ".join(_TRACKERS_BY_VENDOR.values()).split())
_TRACKER_PREFIXES = ("utm_", "mtm_", "hsa_")  # Google Analytics, Matomo, HubSpot ads


def strip(url: str, *, tracking: bool, params: frozenset[str], query: bool, fragment: bool) -> str:
    head, kept_query, kept_fragment = split(url)
    if query:
        kept_query = None
    elif kept_query:
        pairs = kept_query.split("&")
        kept = [pair for pair in pairs if (name := _name(pair)) not in params and not (tracking and _tracks(name))]
        if len(kept) < len(pairs):
            kept_query = "&".join(kept) if any(kept) else None
    if kept_query is not None:
        head += f"?{kept_query}"
    return head if fragment or kept_fragment is None else f"{head}#{kept_fragment}"


def tracking_parameters(url: str) -> list[str]:
    return [name for pair in (split(url)[1] or "").split("&") if _tracks(name := _name(pair))]


def _name(pair: str) -> str:
    return unquote(pair.partition("=")[0])


def _tracks(name: str) -> bool:
    name = name.lower()
    return name in _TRACKERS or name.startswith(_TRACKER_PREFIXES)
