"""Removes parts of a parsed URL. What stays is kept byte for byte, in its order."""

from urllib.parse import unquote

from .parsing import split

# Only names that one vendor owns and that never choose the content: not `ref`, `source`, `id`, `si`.
# Reviewed against the lists of Brave and DuckDuckGo. Their `fb_comment_id` picks a comment, so it stays.
_TRACKERS_BY_VENDOR = {
    "Adobe": "s_cid s_kwcid ef_id",
    "ActiveCampaign": "vgo_ee",
    "AT Internet": "at_recipient_id at_recipient_list",
    "Beehiiv": "_bhlid",
    "Blackbaud": "bbeml",
    "Blueshift": "bsft_clkid bsft_uid",
    "Branch": "_branch_match_id _branch_referrer",
    "Drip": "__s",
    "Eloqua": "elqtrack elqtrackid elqaid elqat elqcampaignid",
    "Emarsys": "sc_customer sc_eh sc_uid",
    "Google": "gclid gclsrc dclid gbraid wbraid gad_source gad_campaignid srsltid _ga _gl gs_l",
    "Google Analytics": "ga_source ga_medium ga_term ga_content ga_campaign ga_place",
    "HubSpot": "_hsenc _hsmi __hssc __hstc __hsfp hsctatracking",
    "Humble Bundle": "hmb_campaign hmb_source hmb_medium",
    "Impact": "irclickid",
    "Klaviyo": "_kx",
    "LinkedIn": "li_fat_id",
    "Mailchimp": "mc_cid mc_eid",
    "MailerLite": "ml_subscriber ml_subscriber_hash",
    "Marketo": "mkt_tok",
    "Matomo": "pk_campaign pk_kwd pk_keyword pk_source pk_medium pk_content pk_cid",
    "Meta": "fbclid igshid igsh mibextid fb_action_ids fb_action_types fb_source fb_ref",
    "Meta's Open Graph": "action_object_map action_type_map action_ref_map",
    "Microsoft": "msclkid",
    "Olytics": "oly_anon_id oly_enc_id",
    "Pinterest": "epik",
    "Reddit": "rdt_cid",
    "Salesforce": "et_rid sfmc_id sfmc_activityid",
    "Snapchat": "sccid",
    "Squarespace": "ss_email_id",
    "TikTok": "ttclid",
    "Vero": "vero_id vero_conv",
    "Wicked Reports": "wickedid",
    "X": "twclid",
    "Yahoo": "guce_referrer guce_referrer_sig",
    "Yandex": "yclid ysclid ymclid _openstat",
    "others": "rb_clickid syclid unicorn_click_id sms_click sms_source sms_uph "
    "oft_c oft_ck oft_d oft_id oft_ids oft_k oft_lk oft_sk",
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
